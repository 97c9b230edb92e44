# The Windows programs' resources, and the target `packages`: the zip and the installer.
set(here ${CMAKE_CURRENT_LIST_DIR})
enable_language(RC)

set(icon ${CMAKE_BINARY_DIR}/icon/somelife.ico)
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/icon)
foreach(side 16 24 32 48 64 256)
    list(APPEND draw_icons COMMAND rsvg-convert -w ${side} -h ${side} -o ${side}.png ${here}/../somelife.svg)
endforeach()
add_custom_command(
    OUTPUT ${icon} ${draw_icons}
    COMMAND icotool --create -o ${icon} 16.png 24.png 32.png 48.png 64.png --raw 256.png
    DEPENDS ${here}/../somelife.svg
    WORKING_DIRECTORY ${CMAKE_BINARY_DIR}/icon)
configure_file(${here}/somelife.rc.in somelife.rc @ONLY)
add_library(somelife_resources OBJECT ${CMAKE_BINARY_DIR}/somelife.rc)
set_source_files_properties(${CMAKE_BINARY_DIR}/somelife.rc PROPERTIES OBJECT_DEPENDS "${icon};${here}/somelife.manifest")
# Tests get the manifest too, which makes their paths UTF-8.
target_link_libraries(somelife_app INTERFACE $<TARGET_OBJECTS:somelife_resources>)
add_dependencies(somelife_app somelife_resources)

# somelife.exe opens no console. Shells prefer somelife.com, and wait for it.
set_target_properties(somelife PROPERTIES WIN32_EXECUTABLE ON)
add_executable(somelife_console src/cli/main.c)
target_link_libraries(somelife_console PRIVATE somelife_app)
set_target_properties(somelife_console PROPERTIES OUTPUT_NAME somelife SUFFIX .com ARCHIVE_OUTPUT_NAME somelife_console)
add_dependencies(somelife somelife_console)

set(dll ${WINDOWS_LIBRARIES}/bin/csfml-window.dll)
set(fonts /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf)
file(COPY ${dll} DESTINATION ${CMAKE_BINARY_DIR})
file(COPY ${fonts} DESTINATION ${CMAKE_BINARY_DIR}/fonts)

install(TARGETS somelife somelife_console RUNTIME DESTINATION .)
install(FILES ${dll} README.md CHANGELOG.md DESTINATION .)
install(FILES ${fonts} DESTINATION fonts)
install(DIRECTORY res recipes docs DESTINATION . PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE DESTINATION licences RENAME somelife.txt)
install(DIRECTORY ${WINDOWS_LIBRARIES}/licences DESTINATION .)
# The font, the compiler's run-time libraries and the installer come from Debian's binary packages.
foreach(package fonts-dejavu-core gcc-mingw-w64-base mingw-w64-common nsis-common)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()
# Debian's files only refer to these.
foreach(licence Apache-2.0 GPL-3)
    install(FILES /usr/share/common-licenses/${licence} DESTINATION licences RENAME ${licence}.txt)
endforeach()

add_custom_target(packages COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DICON=${icon} -P ${here}/pack.cmake)
add_dependencies(packages somelife)
