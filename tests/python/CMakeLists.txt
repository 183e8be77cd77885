# The recipe needs PyTorch, which nothing else does, so its test exists only if ASSAY_TORCH_PYTHON names an interpreter.
set(ASSAY_TORCH_PYTHON "" CACHE FILEPATH "A Python that has PyTorch, to test python/assay_dump.py with")
if(ASSAY_TORCH_PYTHON)
    add_test(NAME test_recipe COMMAND ${ASSAY_TORCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_assay_dump.py)
    set_tests_properties(test_recipe PROPERTIES ENVIRONMENT ASSAY_CLI=$<TARGET_FILE:assay-cli>)
endif()
