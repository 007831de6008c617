# A toolchain file for Debian's cross compilers, whose programs run under qemu-user. Set PAWL_TRIPLET.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PAWL_TRIPLET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${PAWL_TRIPLET}")
string(REPLACE "i686" "i386" emulated "${CMAKE_SYSTEM_PROCESSOR}")

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${PAWL_TRIPLET}-gcc)
set(CMAKE_CXX_COMPILER ${PAWL_TRIPLET}-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${emulated} -L /usr/${PAWL_TRIPLET})
