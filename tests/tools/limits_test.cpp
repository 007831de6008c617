// Files beyond the limits of docs/limits.md, given to a program that may have little memory.
#include <sys/stat.h>

#include "tools/program.hpp"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PAWL_RESERVES_TERABYTES
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define PAWL_RESERVES_TERABYTES
#endif
#endif

namespace pawl::test {
namespace {

using testing::HasSubstr;

std::string times(int count, const std::string& text) {
  std::string result;
  for (; count > 0; --count) {
    result += text;
  }
  return result;
}

class Limits : public Program {
 protected:
  /// What `info` says of the file, within 200 MB of address space. A sanitizer alone reserves more than that.
  std::string capped_refusal(const std::string& file) {
#ifdef PAWL_RESERVES_TERABYTES
    return refusal({"info", file});
#else
    Process& info = start_other({"sh", "-c", R"(ulimit -v 200000 && exec "$0" info "$1")", PAWL_PROGRAM, file});
    EXPECT_EQ(info.status(), 2) << info.errors();
    return info.errors();
#endif
  }

  std::string scene_refusal(const std::string& text) {
    write("big.toml", text);
    return capped_refusal("big.toml");
  }
};

TEST_F(Limits, OnlyAPlainFileOfTheRightSizeIsRead) {
  for (const std::string ending : {".toml", ".mech", ".obj", ".stl"}) {
    ASSERT_EQ(mkfifo(path("pipe" + ending).c_str(), 0600), 0);
    std::filesystem::create_symlink("/dev/zero", path("endless" + ending));
    std::filesystem::create_directory(path("folder" + ending));
    write("huge" + ending, "");
    std::filesystem::resize_file(path("huge" + ending), std::uintmax_t{1} << 30);
    for (const auto& [stem, cause] : {std::pair{"pipe", "not a plain file"},
                                      {"endless", "not a plain file"},
                                      {"folder", "is a folder"},
                                      {"huge", "may take at most"}}) {
      EXPECT_THAT(capped_refusal(stem + ending), HasSubstr(cause));
    }
  }
  EXPECT_THAT(scene_refusal("[[mechanism]]\nfile = 'pipe.mech'"), HasSubstr("big.toml:2: file pipe.mech: cannot read"));
  EXPECT_THAT(scene_refusal("[[body]]\nshape = { kind = 'hull', file = 'pipe.obj' }"), HasSubstr("not a plain file"));
  write("empty.toml", "[world]");
  write("empty.toml.test", times(70'000, "\n") + "ticks = 1");
  EXPECT_THAT(refusal({"test", "empty.toml"}), HasSubstr("at most 64 KiB"));
}

TEST_F(Limits, ThingsAreCountedBeforeTheyAreMade) {
  EXPECT_THAT(scene_refusal(times(30'000, "[[ragdoll]]\n")),
              HasSubstr("big.toml:20834: ragdoll is one too many: a scene may have 250000 bodies"));
  EXPECT_THAT(scene_refusal(times(20'000, "[[ragdoll]]\n") + times(30'001, "[[joint]]\n")),
              HasSubstr("big.toml:50001: joint is one too many: a scene may have 250000 joints"));
  EXPECT_THAT(scene_refusal(times(101, "[[rope]]\nfrom = [0, 0, 0]\nto = [9, 0, 0]\nlinks = 1000\n")),
              HasSubstr("a world holds 100000"));
  EXPECT_THAT(scene_refusal("a = [" + std::string(8'000'000, ',')), HasSubstr("more than 8000000 values"));
  EXPECT_THAT(scene_refusal("a = " + std::string(1'000'000, '[')), HasSubstr("nested more than 16 deep"));
  write("deep.mech", "x = " + std::string(100'000, '('));
  EXPECT_THAT(capped_refusal("deep.mech"), HasSubstr("64"));
}

TEST_F(Limits, AFileCannotBeMultipliedWithoutBound) {
  std::string strip;
  for (int place = 0; place < 10'002; ++place) {
    strip += "v " + std::to_string(place / 2) + "e-2 0 " + std::to_string(place % 2) + '\n';
    strip += place >= 2 ? "f -3 -2 -1\n" : "";
  }
  write("strip.obj", strip);
  const auto compound = [](const std::string& kind) {
    return "[[body]]\ntype = 'static'\nshape = [\n" + times(500, "{ kind = '" + kind + "', file = 'strip.obj' },\n") +
           ']';
  };
  EXPECT_THAT(scene_refusal(compound("mesh")), HasSubstr(":424: this shape takes the scene beyond 4200000 triangles"));
  EXPECT_THAT(scene_refusal(compound("hull")),
              HasSubstr(":203: this shape takes the scene beyond 2000000 hull points"));
  const std::string field =
      "{ kind = 'height_field', heights = [" + times(100, '[' + times(100, "0,") + "],") + "] },\n";
  EXPECT_THAT(scene_refusal(compound("mesh").insert(compound("mesh").find('{'), field)), HasSubstr(":423: this shape"));

  write("many.toml", times(500, "[[body]]\ntype = 'static'\nshape = [{ kind = 'mesh', file = 'strip.obj' }]\n"));
  EXPECT_EQ(value_of(last_event({"info", "many.toml"}), "bodies"), "500");
}

}  // namespace
}  // namespace pawl::test
