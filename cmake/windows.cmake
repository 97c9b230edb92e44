# How the program is compiled and linked for Windows 10: with printf as the C standard has it, as much stack as Linux
# gives, and no DLL of the compiler's.
target_compile_definitions(somelife_settings INTERFACE _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN __printf__=__gnu_printf__)
target_link_options(somelife_settings INTERFACE -static -Wl,--stack,8388608)
target_link_libraries(somelife_settings INTERFACE winmm)
target_link_libraries(somelife_app PUBLIC comctl32)

# A copy of libgomp that takes its locks from src/platform/openmp_windows.c. OpenMP's omp_test_lock is not provided for.
foreach(call sem_init sem_destroy sem_wait sem_post pthread_mutex_init pthread_mutex_destroy pthread_mutex_lock
        pthread_mutex_unlock)
    list(APPEND renames --redefine-sym=${call}=sl_${call})
endforeach()
execute_process(COMMAND ${CMAKE_OBJCOPY} ${renames} ${static_gomp} ${CMAKE_BINARY_DIR}/libgomp.a COMMAND_ERROR_IS_FATAL ANY)
add_library(somelife_locks STATIC src/platform/openmp_windows.c)
target_compile_definitions(somelife_locks PRIVATE _WIN32_WINNT=0x0A00)
set_property(TARGET OpenMP::OpenMP_C PROPERTY INTERFACE_LINK_LIBRARIES ${CMAKE_BINARY_DIR}/libgomp.a somelife_locks synchronization)
