# Each test_*.c is a cmocka program, and each e2e/test_*.py drives the real binary. Other .c files are their helpers.
file(GLOB_RECURSE helpers CONFIGURE_DEPENDS *.c)
set(programs ${helpers})
list(FILTER programs INCLUDE REGEX "/test_[^/]*\\.c$")
list(FILTER helpers EXCLUDE REGEX "/(test_[^/]*|print_hash|ffmpeg)\\.c$")
if(WIN32)
    # These are slow, and try the same code as on Linux with many more cases than other tests do.
    list(FILTER programs EXCLUDE REGEX "/test_(backend_select|damage|fuzz|gpu|sand_physics)\\.c$")
endif()

add_library(test_helpers STATIC EXCLUDE_FROM_ALL ${helpers})
target_include_directories(test_helpers PUBLIC .)
target_compile_definitions(test_helpers PUBLIC SL_SOURCE_DIR="${CMAKE_SOURCE_DIR}")
target_compile_options(test_helpers PUBLIC -UNDEBUG)
target_link_libraries(test_helpers PUBLIC somelife_app PkgConfig::CMOCKA)

add_custom_target(tests DEPENDS somelife)
foreach(source IN LISTS programs)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE test_helpers)
    # Beside the program, so that they find res and recipes as it does.
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
    add_dependencies(tests ${name})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 600 ENVIRONMENT OMP_WAIT_POLICY=passive)
endforeach()

# Linked whole and alone, a library fails here if it uses anything of a later one.
add_executable(print_hash EXCLUDE_FROM_ALL layout/print_hash.c)
target_link_libraries(print_hash PRIVATE -Wl,--whole-archive somelife_simulation -Wl,--no-whole-archive)
add_executable(graphics_alone EXCLUDE_FROM_ALL layout/print_hash.c)
target_link_libraries(graphics_alone PRIVATE -Wl,--whole-archive somelife_graphics -Wl,--no-whole-archive)

# All headers in one file, where any two that use one name would collide.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR}/src ${CMAKE_SOURCE_DIR}/src/*/*.h)
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT all_headers.c CONTENT "${includes}")
add_library(all_headers OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/all_headers.c)
target_compile_definitions(all_headers PRIVATE SL_SIMD_SUFFIX=baseline)
target_link_libraries(all_headers PRIVATE somelife_app)
add_dependencies(tests print_hash graphics_alone all_headers)

if(WIN32)
    # Debian has no ffmpeg for Windows, so a stand-in takes the frames.
    add_executable(ffmpeg EXCLUDE_FROM_ALL wine/ffmpeg.c)
    target_link_libraries(ffmpeg PRIVATE $<TARGET_OBJECTS:somelife_resources>)
    add_dependencies(ffmpeg somelife_resources)
    add_dependencies(tests ffmpeg packages)
    add_test(NAME e2e_wine COMMAND python3 -B -m unittest discover WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/wine)
    set_tests_properties(e2e_wine PROPERTIES LABELS e2e TIMEOUT 900 COST 100 ENVIRONMENT SOMELIFE_WINDOWS=${CMAKE_BINARY_DIR})
    return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS e2e/test_*.py)
foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME e2e_${name} COMMAND python3 -B -m unittest ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
    set_tests_properties(e2e_${name} PROPERTIES LABELS e2e TIMEOUT 600 ENVIRONMENT SOMELIFE=$<TARGET_FILE:somelife>)
endforeach()
