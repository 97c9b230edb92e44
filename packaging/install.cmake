# `cmake --install` and the Debian package. The program finds its files at ../share/somelife, so any prefix works.
set(here ${CMAKE_CURRENT_LIST_DIR})
install(TARGETS somelife RUNTIME DESTINATION bin)
install(DIRECTORY res recipes DESTINATION share/somelife USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/package)
file(CREATE_LINK ../share/somelife/recipes/genrandom.py ${CMAKE_BINARY_DIR}/package/somelife-genrandom SYMBOLIC)
install(FILES ${CMAKE_BINARY_DIR}/package/somelife-genrandom DESTINATION bin)
install(DIRECTORY docs DESTINATION share/doc/somelife)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/somelife)
install(FILES LICENSE DESTINATION share/doc/somelife RENAME copyright)
install(FILES ${here}/somelife.bash DESTINATION share/bash-completion/completions RENAME somelife)
install(FILES ${here}/somelife.zsh DESTINATION share/zsh/vendor-completions RENAME _somelife)
install(FILES ${here}/somelife.zsh DESTINATION share/zsh/site-functions RENAME _somelife)
install(FILES ${here}/somelife.desktop DESTINATION share/applications)
install(FILES ${here}/somelife.xml DESTINATION share/mime/packages)
install(FILES ${here}/somelife.svg DESTINATION share/icons/hicolor/scalable/apps)

# The manual page is made from the program's own help, so it cannot fall behind.
if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(
        TARGET somelife POST_BUILD
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:somelife> -DVERSION=${PROJECT_VERSION}
                -DPAGE=${CMAKE_BINARY_DIR}/somelife.1 -P ${here}/manual.cmake)
    install(FILES ${CMAKE_BINARY_DIR}/somelife.1 DESTINATION share/man/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The somelife authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "particle life in a falling-sand world")
set(CPACK_PACKAGE_DESCRIPTION "Explore, tune, record and share worlds of particles, sand and wind,\nin a window or a terminal.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, and so cannot be seen in the binary.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libopengl0, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, python3")
include(CPack)
