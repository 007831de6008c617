#include "screens/film/video.hpp"

#include <fmt/core.h>

#include <bit>
#include <cerrno>
#include <cstdlib>

#include "pawl/render/soundtrack.hpp"

namespace pawl::app {
namespace {

constexpr const char* log_name = "log.txt";
constexpr const char* sound_name = "sound.raw";

/// Whatever the path holds, ffmpeg takes it for neither an option nor a protocol.
std::string as_file(const std::filesystem::path& path) { return "file:" + path.string(); }

/// The codecs are ffmpeg's own choice for the ending, so that any build of it will do.
std::vector<std::string> encoding(PictureSize size, const std::string& rate, const std::filesystem::path& out) {
  std::vector<std::string> words{"-f",         "rawvideo",    "-pixel_format",
                                 "rgba",       "-video_size", fmt::format("{}x{}", size.width, size.height),
                                 "-framerate", rate,          "-i",
                                 "pipe:0",     "-vf"};
  if (names_gif(out)) {
    // One palette for them all would keep every picture in memory.
    words.emplace_back("split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1");
  } else {
    // Players want 4:2:0 in BT.709, and that wants even sides.
    words.insert(words.end(), {"pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p",
                               "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"});
  }
  words.push_back(as_file(out));
  return words;
}

}  // namespace

bool names_gif(const std::filesystem::path& path) { return extension_of(path) == ".gif"; }

Video::Workshop::Workshop(const std::filesystem::path& beside) {
  std::string name = (std::filesystem::absolute(beside).parent_path() / ".video-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(fmt::format("{}: cannot write: {}", beside.string(), cause));
  }
  folder = name;
}

Video::Workshop::~Workshop() {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

Video::Video(const std::filesystem::path& path, PictureSize size, std::uint32_t tick_rate, TickNumber every)
    : path_(path),
      workshop_(path),
      silent_(workshop_.folder / ("silent" + extension_of(path))),
      encoder_(encoding(size, fmt::format("{}/{}", tick_rate, every), silent_), workshop_.folder / log_name) {}

void Video::add(const Picture& picture) { encoder_.write({picture.pixels.begin(), picture.pixels.size()}); }

void Video::add(std::span<const std::int16_t> samples) {
  if (!sound_) {
    sound_.emplace(workshop_.folder / sound_name);
  }
  sound_->write(ByteView(reinterpret_cast<const std::uint8_t*>(samples.data()), samples.size_bytes()));
}

/// The sound goes in afterwards, because ffmpeg may stall one of two live inputs while it waits for the other.
void Video::finish() {
  encoder_.finish();
  std::filesystem::path made = silent_;
  if (sound_) {
    sound_->close();
    made.replace_filename("whole" + silent_.extension().string());
    Ffmpeg({"-i", as_file(silent_), "-f", std::endian::native == std::endian::little ? "s16le" : "s16be", "-ar",
            std::to_string(sample_rate), "-ac", "2", "-i", as_file(workshop_.folder / sound_name), "-c:v", "copy",
            as_file(made)},
           workshop_.folder / log_name)
        .finish();
  }
  check_new_file(path_);
  std::error_code error;
  if (std::filesystem::rename(made, path_, error); error) {
    throw InputError(fmt::format("{}: cannot write: {}", path_.string(), error.message()));
  }
}

}  // namespace pawl::app
