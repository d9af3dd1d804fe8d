# Each NAME_fuzzer.cpp is a libFuzzer program, with its first inputs in seeds/NAME. scripts/fuzz runs one.
# A fuzzer compiles the engine's folders that it names, and not the whole engine.
function(claimlens_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "FOLDERS;SOURCES")
    list(TRANSFORM fuzzer_FOLDERS REPLACE "^.+$" "${PROJECT_SOURCE_DIR}/\\0/*.cpp")
    list(TRANSFORM fuzzer_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${fuzzer_FOLDERS})
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    claimlens_add_sources(${name}_fuzzer ${sources} ${fuzzer_SOURCES})
    claimlens_configure(${name}_fuzzer)
    target_compile_definitions(${name}_fuzzer PRIVATE CLAIMLENS_VERSION="${PROJECT_VERSION}" _GLIBCXX_ASSERTIONS)
    target_compile_options(${name}_fuzzer PRIVATE -O1 -fsanitize=fuzzer)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    get_target_property(libraries claimlens_engine LINK_LIBRARIES)
    target_link_libraries(${name}_fuzzer PRIVATE ${libraries})
endfunction()

claimlens_add_fuzzer(table
    FOLDERS engine/core engine/table/read
    SOURCES engine/table/column.cpp engine/table/table.cpp tests/engine/table/read/workbook_files.cpp)

claimlens_add_fuzzer(project FOLDERS engine)
