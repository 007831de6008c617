#pragma once

#include <string>
#include <string_view>

namespace pawl::scene {

/// UTF-8 text with each letter and the accents that follow it joined into one character, as in Unicode's form NFC.
/// It knows Latin, modern Greek, Cyrillic, kana and Hangul. Bytes that are not UTF-8 are read as Windows-1252.
std::string composed(std::string_view text);

}  // namespace pawl::scene
