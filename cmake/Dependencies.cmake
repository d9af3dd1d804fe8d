find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg PrintSupport Test)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(FastFloat REQUIRED)
find_package(Boost REQUIRED NO_MODULE)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(zstd REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT REQUIRED)
find_package(pegtl 3 REQUIRED)

# For libraries with no CMake package, and for libzip, whose package insists on its command-line tools.
# Further arguments are the names that other systems give the library.
function(claimlens_find_library name header)
    find_library(${name}_LIBRARY NAMES ${name} ${ARGN} REQUIRED)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    add_library(${name}::${name} UNKNOWN IMPORTED)
    set_target_properties(${name}::${name} PROPERTIES
        IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

claimlens_find_library(QCustomPlotQt6 qcustomplot.h qcustomplot-qt6)
claimlens_find_library(xlsxwriter xlsxwriter.h)
claimlens_find_library(zip zip.h)
