// Names and paths come from other people. These keep any bytes plain text wherever they are written.
#pragma once

#include <string>
#include <string_view>

namespace pawl::app {

/// Control characters, direction overrides and bytes that are not UTF-8 are spelled out, as \x1b.
std::string for_terminal(std::string_view text);
/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string for_json(std::string_view text);
/// Quoted if need be. What a spreadsheet would take for a formula gets an apostrophe in front.
std::string for_csv(std::string_view text);
/// For an element or an attribute. What XML cannot hold is spelled out, as for a terminal.
std::string for_xml(std::string_view text);
/// One word for a POSIX shell.
std::string for_shell(std::string_view text);

}  // namespace pawl::app
