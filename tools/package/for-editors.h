/* CMake's tornado_enable has each source include this, for clangd, clang-tidy and the other tools
 * that read compile_commands.json. They do not know Tornado's pragmas. The wrapper leaves it out.
 */
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
