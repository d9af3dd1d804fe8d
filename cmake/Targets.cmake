# Sets the flags that every target of ours shares.
function(claimlens_configure target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    # oneTBB has a function named emit.
    target_compile_definitions(${target} PUBLIC QT_NO_EMIT)
    # What later versions of Qt deprecate has no replacement in the oldest that we build with.
    target_compile_definitions(${target} PRIVATE QT_WARN_DEPRECATED_UP_TO=0x060400)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Fused multiply-adds round differently, and results must not depend on the processor.
        target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
            -Wnon-virtual-dtor -Woverloaded-virtual -Wold-style-cast $<$<BOOL:${CLAIMLENS_STRICT}>:-Werror>)
    endif()
    # Qt needs position-independent code, in which GCC would otherwise inline no function that has a public name.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    if(CMAKE_UNITY_BUILD)
        # GCC takes a source file in a unity build for a header.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
    if(CLAIMLENS_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${CLAIMLENS_SANITIZE} -fno-sanitize-recover=all -g1)
        target_link_options(${target} PUBLIC -fsanitize=${CLAIMLENS_SANITIZE})
    endif()
endfunction()

# For code whose time is spent inside Qt: heavier optimisation would only slow the build.
function(claimlens_optimise_lightly target)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
        # At this level GCC 12 takes most uses of std::optional for uninitialised reads.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    endif()
endfunction()

# With CMAKE_UNITY_BUILD, a layer is one unit, bar its largest folders, which are one each. Highway includes a
# *_simd.cpp file once for each vector target, so those stay apart.
function(claimlens_add_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    # Otherwise CMake 3.25 with Ninja does not run moc on a file that a glob has added.
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
    foreach(source IN LISTS ARGN)
        if(source MATCHES "\\.cpp$" AND NOT source MATCHES "_simd\\.cpp$")
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            set(group main)
            if(folder MATCHES "engine/(models|present|project|table)|app/pages")
                string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_0} group)
            endif()
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()

# A layer is a static library of every source below the calling folder.
function(claimlens_add_layer target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC)
    claimlens_add_sources(${target} ${sources})
    claimlens_configure(${target})
endfunction()
