# Each NAME_fuzzer.cpp is a libFuzzer program, with its first inputs in seeds/NAME. scripts/fuzz runs one.
# They share one instrumented engine.
target_compile_definitions(claimlens_engine PUBLIC _GLIBCXX_ASSERTIONS)
target_compile_options(claimlens_engine PUBLIC -O1 -fsanitize=fuzzer-no-link)

function(claimlens_add_fuzzer name)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp ${ARGN})
    claimlens_configure(${name}_fuzzer)
    set_target_properties(${name}_fuzzer PROPERTIES UNITY_BUILD OFF)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${name}_fuzzer PRIVATE claimlens_engine zip::zip)
endfunction()

claimlens_add_fuzzer(table ../engine/table/read/workbook_files.cpp)
claimlens_add_fuzzer(project)
claimlens_add_fuzzer(formula)
