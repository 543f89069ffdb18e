cmake_minimum_required(VERSION 3.20)
project(xref NONE)
find_package(ovl65 REQUIRED)
enable_testing()

ovl65_add_program(xref SOURCES xref.c tree.c C_OPTIONS -O OPTIONS --heap 17000)
ovl65_add_disk(xref_disk IMAGE xref.hdv PROGRAM xref FILES tree.c tree.h)
ovl65_add_test(xref TARGET xref_disk MACHINE ii+ EXPECT "void tree_clear(void);"
               OPTIONS --type "add tree.h\\nadd tree.c\\nfind tree_clear\\nquit\\n")
