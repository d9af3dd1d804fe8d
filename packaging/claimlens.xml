<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-claimlens">
    <comment>ClaimLens project</comment>
    <icon name="claimlens"/>
    <glob pattern="*.claimlens"/>
  </mime-type>
</mime-info>
