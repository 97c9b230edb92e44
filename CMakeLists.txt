cmake_minimum_required(VERSION 3.20)
project(somelife VERSION 2.0.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(SOMELIFE_WERROR "Treat warnings as errors" $ENV{SOMELIFE_WERROR})
set(SOMELIFE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A fused multiply-add rounds differently, and one seed must give one world on every machine.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
add_compile_options($<$<C_COMPILER_ID:GNU>:-Wno-format-truncation> $<$<BOOL:${SOMELIFE_WERROR}>:-Werror>)
if(SOMELIFE_SANITIZE)
    add_compile_options(-fsanitize=${SOMELIFE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SOMELIFE_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenMP)
pkg_check_modules(SIMULATION REQUIRED IMPORTED_TARGET libcjson libpng libuv libzstd minizip)
pkg_check_modules(GRAPHICS REQUIRED IMPORTED_TARGET epoxy freetype2 libutf8proc)
# CSFML ships no pkg-config or CMake file on Debian.
find_path(CSFML_INCLUDE_DIR NAMES CSFML/Window.h SFML/Window.h REQUIRED)
find_library(CSFML_WINDOW_LIBRARY csfml-window REQUIRED)

add_library(somelife_settings INTERFACE)
target_include_directories(somelife_settings INTERFACE src ${CMAKE_BINARY_DIR}/generated)
target_compile_definitions(somelife_settings INTERFACE _GNU_SOURCE SL_VERSION="${PROJECT_VERSION}")
target_link_libraries(somelife_settings INTERFACE PkgConfig::SIMULATION Threads::Threads m)
if(OpenMP_gomp_LIBRARY)
    # Statically, so that src/platform/parallel.c can give it settings before it starts.
    string(REGEX REPLACE "\\.(so|dll\\.a)$" ".a" static_gomp ${OpenMP_gomp_LIBRARY})
    if(EXISTS ${static_gomp})
        set_property(TARGET OpenMP::OpenMP_C PROPERTY INTERFACE_LINK_LIBRARIES ${static_gomp} ${CMAKE_DL_LIBS})
    else()
        message(WARNING "No ${static_gomp}: set GOMP_SPINCOUNT=1000 to keep the step quick beside a busy program")
    endif()
endif()
if(OpenMP_C_FOUND)
    target_link_libraries(somelife_settings INTERFACE OpenMP::OpenMP_C)
else()
    target_compile_options(somelife_settings INTERFACE -Wno-unknown-pragmas)
endif()

# Three libraries, so that the simulation cannot come to need OpenGL, X11 or curses, nor the renderer a host.
function(add_part name)
    list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.c")
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    list(FILTER sources EXCLUDE REGEX "(_simd|_linux|_windows|/main)\\.c$")
    add_library(somelife_${name} STATIC ${sources})
endfunction()
add_part(simulation base platform simd containers text life materials sand recipe laws frame backend cpu world record)
add_part(graphics gl gpu render)
add_part(app run input widgets studio window terminal cli)
target_link_libraries(somelife_simulation PUBLIC somelife_settings)
target_link_libraries(somelife_graphics PUBLIC somelife_simulation PkgConfig::GRAPHICS)
target_link_libraries(somelife_app PUBLIC somelife_graphics ${CSFML_WINDOW_LIBRARY})
target_include_directories(somelife_app SYSTEM PUBLIC ${CSFML_INCLUDE_DIR})

# What differs by system is in twin files, NAME_linux.c and NAME_windows.c.
function(add_twins name)
    list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1_$<IF:$<PLATFORM_ID:Windows>,windows,linux>.c")
    target_sources(somelife_${name} PRIVATE ${ARGN})
endfunction()
add_twins(simulation platform/native platform/conventions)
add_twins(graphics platform/opengl platform/fonts)
add_twins(app platform/console window/desktop)
if(WIN32)
    include(cmake/windows.cmake)
else()
    pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET fontconfig)
    pkg_check_modules(HOSTS REQUIRED IMPORTED_TARGET ncursesw x11>=1.7)
    target_link_libraries(somelife_graphics PUBLIC PkgConfig::FONTS)
    target_link_libraries(somelife_app PUBLIC PkgConfig::HOSTS)
endif()

# Each *_simd.c is built once for each instruction set; src/simd/dispatch.h picks one at run time.
file(GLOB_RECURSE simd_sources CONFIGURE_DEPENDS src/*_simd.c)
function(add_instruction_set name)
    add_library(somelife_${name} OBJECT ${simd_sources})
    target_link_libraries(somelife_${name} PRIVATE somelife_settings)
    target_compile_definitions(somelife_${name} PRIVATE SL_SIMD_SUFFIX=${name})
    target_compile_options(somelife_${name} PRIVATE ${ARGN})
    if(SOMELIFE_SANITIZE)
        # These two checks would keep every vector in memory, and work on it lane by lane.
        target_compile_options(somelife_${name} PRIVATE -fno-sanitize=signed-integer-overflow -fno-sanitize-address-use-after-scope)
    endif()
    target_sources(somelife_simulation PRIVATE $<TARGET_OBJECTS:somelife_${name}>)
endfunction()
add_instruction_set(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    add_instruction_set(ssse3 -mssse3)
    set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
    add_instruction_set(avx2 ${avx2_flags})
    add_instruction_set(avx512 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi
                        -mprefer-vector-width=512)
endif()

# src/render/disc.vert becomes the header "render/disc.vert.h", which defines the string disc_vert.
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR}/src src/*.vert src/*.frag src/*.comp)
foreach(shader IN LISTS shaders)
    set(header ${CMAKE_BINARY_DIR}/generated/${shader}.h)
    add_custom_command(
        OUTPUT ${header}
        COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_SOURCE_DIR}/src -DSHADER=${shader} -DHEADER=${header}
                -P ${CMAKE_SOURCE_DIR}/cmake/embed_shader.cmake
        DEPENDS cmake/embed_shader.cmake src/${shader}
        DEPFILE ${header}.d)
    target_sources(somelife_graphics PRIVATE ${header})
endforeach()

add_executable(somelife src/cli/main.c)
target_link_libraries(somelife PRIVATE somelife_app)

# Links, not copies, so that they are never stale.
if(NOT CMAKE_BINARY_DIR STREQUAL CMAKE_SOURCE_DIR)
    foreach(folder res recipes)
        file(CREATE_LINK ${CMAKE_SOURCE_DIR}/${folder} ${CMAKE_BINARY_DIR}/${folder} SYMBOLIC)
    endforeach()
endif()

if(WIN32)
    include(packaging/windows/install.cmake)
else()
    include(packaging/install.cmake)
endif()

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(CMOCKA_FOUND)
    enable_testing()
    add_subdirectory(tests)
endif()
