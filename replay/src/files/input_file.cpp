#include "files/input_file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "pawl/sim/error.hpp"

namespace pawl::replay {

bool file_starts_with(const std::filesystem::path& path, ByteView start) {
  std::error_code ignored;
  Bytes found(start.size());
  // Reading from a pipe would wait, or take its bytes away.
  return std::filesystem::is_regular_file(path, ignored) &&
         std::ifstream(path, std::ios::binary)
             .read(reinterpret_cast<char*>(found.data()), static_cast<std::streamsize>(found.size())) &&
         std::ranges::equal(found, start);
}

std::uint64_t open_plain_file(std::ifstream& stream, const std::filesystem::path& path, std::string_view noun) {
  const std::string failure = path.string() + ": cannot read the " + std::string(noun) + ": ";
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error || !std::filesystem::is_regular_file(status)) {
    throw InputError(failure + (error ? error.message() : "it is not a plain file"));
  }
  // Reads are scattered and mostly tiny, so a buffer would only fetch what is skipped.
  stream.rdbuf()->pubsetbuf(nullptr, 0);
  stream.open(path, std::ios::binary | std::ios::ate);
  if (!stream) {
    throw InputError(failure + std::generic_category().message(errno));
  }
  return static_cast<std::uint64_t>(std::streamoff{stream.tellg()});
}

Bytes read_at(std::ifstream& stream, const std::string& name, std::uint64_t offset, std::size_t size) {
  Bytes bytes(size);
  stream.clear();
  stream.seekg(static_cast<std::streamoff>(offset));
  if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    throw InputError(name + ": cannot read at byte " + std::to_string(offset) +
                     ": the disk failed, or the file shrank");
  }
  return bytes;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 64;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  return "'" + shown + "'";
}

}  // namespace pawl::replay
