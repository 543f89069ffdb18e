add_executable(judge_basic main.c)
target_link_libraries(judge_basic PRIVATE ovl65_test_support)
