// Videos and numbered pictures.
#include <fmt/core.h>

#include <algorithm>

#include "app/interrupt.hpp"
#include "app/progress.hpp"
#include "pawl/render/offscreen.hpp"
#include "pawl/render/soundtrack.hpp"
#include "screens/film/video.hpp"
#include "screens/picture.hpp"
#include "view/camera_rig.hpp"

namespace pawl::app {
namespace {

/// Enough for four hours at 60 ticks a second, so that names sort in order.
constexpr std::size_t least_tick_digits = 6;
/// More files than a folder should hold are a slip of the hand.
constexpr TickNumber most_numbered_pictures = 100'000;

/// Pictures a second that players keep up with.
constexpr std::uint32_t fastest_video = 60;
constexpr std::uint32_t fastest_gif = 30;

TickNumber usual_gap(const std::string& out, std::uint32_t tick_rate) {
  const std::uint32_t fastest = names_gif(out) ? fastest_gif : fastest_video;
  return names_video(out) ? (tick_rate + fastest - 1) / fastest : 1;
}

class Filming {
 public:
  Filming(const Context& context, const FilmDef& film, const Frame& first)
      : context_(context),
        film_(film),
        size_{film.picture.size.width, film.picture.size.height},
        every_(film.every.value_or(usual_gap(film.out, first.tick_rate))),
        due_(film.ticks.from) {
    if (names_video(film.out)) {
      open_video(first.tick_rate);
    } else {
      check_names();
    }
    offscreen_.emplace(GraphicsOptions{.size = size_, .quality = static_cast<Quality>(film.picture.quality)});
    if (film.picture.view.followed) {
      rig_.follow(*film.picture.view.followed);
    }
  }

  void take(const Frame& frame) {
    if (frame.tick >= film_.ticks.from) {
      aim(frame);
      if (soundtrack_) {
        soundtrack_->add(frame, *camera_);
        video_->add(soundtrack_->take());
      }
      if (frame.tick >= due_) {
        shoot(frame);
      }
    }
    std::erase_if(earlier_, [&](const Frame& old) {
      return frame.tick - old.tick > TickNumber{effect_seconds} * frame.tick_rate;
    });
    if (!frame.effects.empty()) {
      earlier_.push_back({.tick = frame.tick, .effects = frame.effects});
    }
  }

  void finish() {
    if (pictures_ == 0) {
      return;
    }
    if (const std::optional<Seat> seat = film_.picture.view.followed; seat && !found_player_) {
      context_.report.warn(
          fmt::format("--follow: nobody was in seat {}, so this is the overview", static_cast<int>(*seat)));
    }
    const std::string count = fmt::format("{} pictures of ticks {} to {}", pictures_, first_shot_, last_shot_);
    if (!video_) {
      context_.report.say(fmt::format("Wrote {} to {} and so on", count, name_at(first_shot_)));
      return;
    }
    video_->finish();
    context_.report.say(JsonEvent("video")
                            .text("file", film_.out)
                            .count("first_tick", first_shot_)
                            .count("last_tick", last_shot_)
                            .count("pictures", pictures_)
                            .flag("sound", soundtrack_.has_value()),
                        fmt::format("Wrote {} to {}", count, film_.out));
  }

 private:
  void open_video(std::uint32_t tick_rate) {
    check_new_file(film_.out);
    video_.emplace(film_.out, size_, tick_rate, every_);
    try {
      if (!names_gif(film_.out) && !film_.mute) {
        soundtrack_.emplace();
      }
    } catch (const SoundError& error) {
      context_.report.warn(fmt::format("{}; the video will be silent", error.what()));
    }
  }

  void check_names() const {
    const TickNumber last = (film_.ticks.to - film_.ticks.from) / every_;
    if (last >= most_numbered_pictures) {
      throw InputError(fmt::format("that is over {} pictures; raise --every, or make a video", most_numbered_pictures));
    }
    for (TickNumber index = 0; index <= last; ++index) {
      check_new_file(name_at(film_.ticks.from + index * every_));
    }
  }

  [[nodiscard]] std::string name_at(TickNumber tick) const {
    std::filesystem::path path = film_.out;
    const std::size_t digits = std::max(least_tick_digits, std::to_string(film_.ticks.to).size());
    return path
        .replace_filename(fmt::format("{}-{:0{}}{}", path.stem().string(), tick, digits, path.extension().string()))
        .string();
  }

  /// A camera that follows nobody stays where it is for the first frame.
  void aim(const Frame& frame) {
    if (film_.picture.view.followed) {
      const render::Shot shot = rig_.aim(frame, size_, 1 / static_cast<float>(frame.tick_rate));
      camera_ = shot.camera;
      found_player_ = found_player_ || shot.followed;
    } else if (!camera_) {
      camera_ = standing_camera(frame, film_.picture.view, size_);
    }
  }

  void shoot(const Frame& frame) {
    const Picture picture = offscreen_->draw(frame, *camera_, earlier_);
    if (video_) {
      video_->add(picture);
    } else {
      const std::string name = name_at(frame.tick);
      check_new_file(name);
      write_file(name, names_jpeg(name) ? to_jpeg(picture) : to_png(picture));
      context_.report.say(JsonEvent("picture").text("file", name).count("tick", frame.tick));
    }
    first_shot_ = pictures_++ == 0 ? frame.tick : first_shot_;
    last_shot_ = frame.tick;
    due_ = frame.tick + every_ - (frame.tick - film_.ticks.from) % every_;
  }

  const Context& context_;
  const FilmDef& film_;
  PictureSize size_;
  TickNumber every_;
  /// The tick of the next picture. If a recording lacks it, the next one that it has stands in.
  TickNumber due_;
  std::optional<Video> video_;
  std::optional<Soundtrack> soundtrack_;
  std::optional<Offscreen> offscreen_;
  render::CameraRig rig_;
  std::optional<Camera> camera_;
  bool found_player_ = false;
  /// Only their effects.
  std::vector<Frame> earlier_;
  std::uint64_t pictures_ = 0;
  TickNumber first_shot_ = 0;
  TickNumber last_shot_ = 0;
};

}  // namespace

Status make_film(const Context& context, const FrameFeed& feed, const FilmDef& film) {
  const Interrupt interrupt;
  const Frame* frame = feed();
  Filming filming(context, film, *frame);
  Progress progress(context.report, film.out, film.ticks.from, film.ticks.to, "rendering");
  for (; frame != nullptr && !interrupt.requested(); frame = feed()) {
    filming.take(*frame);
    progress.reach(std::clamp(frame->tick, film.ticks.from, film.ticks.to));
  }
  filming.finish();
  if (frame != nullptr) {
    context.report.warn(fmt::format("interrupted at tick {}", frame->tick));
  }
  return frame != nullptr ? Status::interrupted : Status::success;
}

}  // namespace pawl::app
