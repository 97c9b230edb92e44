# The libraries that somelife needs on Windows, from Debian's source packages, each unpacked in SOURCES under its name.
# Only the parts in use are compiled, as one parallel build, in a fraction of the time that their own builds take.
cmake_minimum_required(VERSION 3.20)
project(libraries LANGUAGES C CXX)
set(CMAKE_C_FLAGS "-O2 -DNDEBUG -w")
set(CMAKE_CXX_FLAGS "-O2 -DNDEBUG -w -std=c++14")
include_directories(${CMAKE_BINARY_DIR} ${SOURCES}/zlib)

# Builds and installs a static library, under the name by which pkg-config knows it on Linux. FILES, HEADERS and INCLUDES
# are within the source package; FLAGS and LINKS are for its users.
function(library name package)
    cmake_parse_arguments(the "" "HEADER_FOLDER;FLAGS;LINKS" "FILES;HEADERS;INCLUDES;DEFINES" ${ARGN})
    foreach(paths the_FILES the_HEADERS the_INCLUDES)
        list(TRANSFORM ${paths} PREPEND ${SOURCES}/${package}/)
        file(GLOB ${paths} ${${paths}})
    endforeach()
    list(FILTER the_FILES EXCLUDE REGEX "/(example|pngtest)\\.c$")
    add_library(${name} STATIC ${the_FILES})
    target_include_directories(${name} PRIVATE ${the_INCLUDES})
    target_compile_definitions(${name} PRIVATE ${the_DEFINES})
    install(TARGETS ${name})
    file(COPY ${the_HEADERS} DESTINATION ${CMAKE_INSTALL_PREFIX}/include/${the_HEADER_FOLDER} PATTERN *.build EXCLUDE)
    file(WRITE ${CMAKE_INSTALL_PREFIX}/lib/pkgconfig/${name}.pc
         "Name: ${name}\nDescription: ${package}\nVersion: 0\nCflags: -I\${pcfiledir}/../../include ${the_FLAGS}\n"
         "Libs: -L\${pcfiledir}/.. -l${name} ${the_LINKS}\n")
endfunction()

library(zlib zlib FILES *.c HEADERS zlib.h zconf.h DEFINES HAVE_UNISTD_H)
library(minizip zlib FILES contrib/minizip/unzip.c contrib/minizip/ioapi.c HEADERS contrib/minizip/*.h
        HEADER_FOLDER minizip LINKS -lzlib)
library(libcjson cjson FILES cJSON.c HEADERS cJSON.h DEFINES CJSON_HIDE_SYMBOLS __USE_MINGW_ANSI_STDIO
        FLAGS -DCJSON_HIDE_SYMBOLS)
library(libutf8proc utf8proc FILES utf8proc.c HEADERS utf8proc.h DEFINES UTF8PROC_STATIC FLAGS -DUTF8PROC_STATIC)
library(libzstd libzstd FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c HEADERS lib/zstd.h lib/zstd_errors.h)
library(libuv libuv1 FILES src/*.c src/win/*.c HEADERS include/* INCLUDES include src
        DEFINES WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0602 LINKS "-lpsapi -liphlpapi -luserenv -lws2_32")
library(cmocka cmocka FILES src/cmocka.c HEADERS include/cmocka.h INCLUDES include
        DEFINES HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H __USE_MINGW_ANSI_STDIO)

configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${SOURCES}/libpng1.6/pnglibconf.h COPYONLY)
library(libpng libpng1.6 FILES *.c intel/*.c HEADERS png.h pngconf.h pnglibconf.h DEFINES PNG_INTEL_SSE LINKS -lzlib)

file(WRITE ${CMAKE_BINARY_DIR}/truetype_only.h
     "FT_USE_MODULE(FT_Module_Class, autofit_module_class)\nFT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)\n"
     "FT_USE_MODULE(FT_Module_Class, sfnt_module_class)\nFT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)\n")
library(freetype2 freetype
        FILES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c src/base/ftsystem.c
              src/autofit/autofit.c src/gzip/ftgzip.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
        HEADERS include/* INCLUDES include LINKS -lzlib
        DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_MODULES_H=<truetype_only.h>)

file(WRITE ${CMAKE_BINARY_DIR}/config.h "#define ENABLE_EGL 0\n#define ENABLE_GLX 0\n")
foreach(api gl wgl)
    execute_process(COMMAND python3 src/gen_dispatch.py --source --header --srcdir=src --includedir=include/epoxy
                            registry/${api}.xml WORKING_DIRECTORY ${SOURCES}/libepoxy COMMAND_ERROR_IS_FATAL ANY)
endforeach()
library(epoxy libepoxy FILES src/dispatch_common.c src/dispatch_wgl.c src/*_generated_dispatch.c HEADERS include/epoxy
        INCLUDES include LINKS "-lopengl32 -lgdi32")
target_compile_options(epoxy PRIVATE -O0) # 100,000 lines, each of which runs once

# CSFML's headers allow only a DLL, so SFML goes inside it.
set(sfml ${SOURCES}/libsfml/src/SFML)
file(GLOB window_files ${sfml}/System/*.cpp ${sfml}/System/Win32/*.cpp ${sfml}/Window/*.cpp ${sfml}/Window/Win32/*.cpp
     ${SOURCES}/libcsfml/src/SFML/Window/*.cpp)
list(FILTER window_files EXCLUDE REGEX "/(EglContext|EGLCheck)\\.cpp$")
add_library(csfml-window SHARED ${window_files})
set_target_properties(csfml-window PROPERTIES PREFIX "")
target_include_directories(csfml-window PRIVATE ${SOURCES}/libsfml/include ${SOURCES}/libsfml/src
                           ${SOURCES}/libcsfml/include ${SOURCES}/libcsfml/src)
target_compile_definitions(csfml-window PRIVATE SFML_STATIC CSFML_WINDOW_EXPORTS UNICODE _UNICODE _WIN32_WINNT=0x0501)
target_link_libraries(csfml-window PRIVATE -static -s opengl32 winmm gdi32)
install(TARGETS csfml-window)
install(DIRECTORY ${SOURCES}/libcsfml/include/ DESTINATION include)

# Most of their time would go on reading windows.h again for each file.
set_target_properties(libpng libuv PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set(uv ${SOURCES}/libuv1/src/win)
set_source_files_properties(${uv}/tcp.c ${uv}/tty.c ${uv}/udp.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_precompile_headers(csfml-window PRIVATE <windows.h> <string> <vector>)
