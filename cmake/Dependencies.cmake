find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg PrintSupport Test)
find_package(QCustomPlotQt6 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(FastFloat REQUIRED)
find_package(Boost REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
# libzip's own CMake package insists on its command-line tools.
find_library(LIBZIP_LIBRARY zip REQUIRED)
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)
add_library(libzip::zip UNKNOWN IMPORTED)
set_target_properties(libzip::zip PROPERTIES
    IMPORTED_LOCATION ${LIBZIP_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${LIBZIP_INCLUDE_DIR})
