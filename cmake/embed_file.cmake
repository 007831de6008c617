# Writes a file's bytes as a C++ string literal.
#   cmake -DSOURCE=FILE -DOUTPUT=FILE -P embed_file.cmake
file(READ "${SOURCE}" digits HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" characters "${digits}")
file(WRITE "${OUTPUT}" "\"${characters}\"\n")
