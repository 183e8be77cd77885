# Each source file is a program that the benchmarks beside it run.
add_executable(read-files read_files.cpp)
target_link_libraries(read-files PRIVATE assay_options pthread)
