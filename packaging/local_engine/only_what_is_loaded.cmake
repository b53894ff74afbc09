# Read at the start of llama.cpp's own build.

# llama-cpp-python turns this library on, and never loads it.
set(LLAMA_BUILD_COMMON OFF)

# The arithmetic is all in ggml, which stays fully optimised. The rest only directs it.
if(NOT MSVC)
    cmake_language(DEFER CALL target_compile_options llama PRIVATE -O1)
endif()
