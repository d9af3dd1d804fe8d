cmake_minimum_required(VERSION 3.25)
project(ClaimLens VERSION 0.3.0 DESCRIPTION "A workbench for deciding which claims to review" LANGUAGES CXX)

option(CLAIMLENS_TESTS "Build the tests" ON)
option(CLAIMLENS_FUZZ "Link the fuzzers with libFuzzer, which needs Clang" OFF)
option(CLAIMLENS_STRICT "Treat warnings as errors" OFF)
set(CLAIMLENS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(engine)
add_subdirectory(widgets)
add_subdirectory(app)
include(cmake/Package.cmake)

if(CLAIMLENS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(CLAIMLENS_TESTS OR CLAIMLENS_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
