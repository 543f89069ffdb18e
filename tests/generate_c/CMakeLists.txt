add_executable(generate_c main.c)
target_link_libraries(generate_c PRIVATE ovl65_test_support)
