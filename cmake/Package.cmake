include(GNUInstallDirs)

install(TARGETS claimlens)
install(FILES packaging/claimlens.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/claimlens.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/icons/claimlens.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES packaging/claimlens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md LICENSE packaging/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/claimlens)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/claimlens)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME claimlens)
set(CPACK_PACKAGE_CONTACT "ClaimLens maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Trains seven kinds of model, from a tree to boosting, on a table of\nclaims, and compares them in money as the costs of mistakes change.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so the linker does not know of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, hicolor-icon-theme, shared-mime-info")
include(CPack)
