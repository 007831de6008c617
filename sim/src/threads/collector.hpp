#pragma once

#include <algorithm>
#include <vector>

#include "state/buffers.hpp"
#include "threads/grains.hpp"
#include "threads/team.hpp"

namespace pawl {

/// Lets a team fill a list in the order that one thread would. It keeps only buffers.
template <class Element>
class Collector {
 public:
  /// `work(portion, found)` appends to `found`. It may read `list`, which is replaced at the end.
  template <class Work>
  void collect(Team& team, std::size_t count, std::size_t grain, std::vector<Element>& list, const Work& work) {
    const bool shared = team.would_share(count, grain);
    buffers_.resize(std::max<std::size_t>(buffers_.size(), team.size()));
    for (Buffer& buffer : buffers_) {
      buffer.found.clear();
    }
    // Left to double as they fill, the two that change places would hold up to four times a large world's contacts.
    if (std::vector<Element>& found = buffers_[0].found; !shared && found.capacity() < with_slack(list.size())) {
      found.reserve(with_slack(with_slack(list.size())));
    }
    runs_.resize(shared ? (count + grain - 1) / grain : 1);
    team.share(count, grain, [&](Portion portion) {
      std::vector<Element>& found = buffers_[portion.worker].found;
      const std::size_t start = found.size();
      work(portion, found);
      runs_[portion.begin / grain] = {.worker = portion.worker, .start = start, .size = found.size() - start};
    });
    if (shared) {
      join_runs(team, list);
    } else {
      list.swap(buffers_[0].found);
    }
  }

 private:
  struct alignas(cache_line) Buffer {
    std::vector<Element> found;
  };

  struct Run {
    std::uint32_t worker = 0;
    std::size_t start = 0;
    std::size_t size = 0;
    std::size_t destination = 0;
  };

  void join_runs(Team& team, std::vector<Element>& list) {
    std::size_t total = 0;
    for (Run& run : runs_) {
      run.destination = total;
      total += run.size;
    }
    resize_snugly(list, total);
    const std::size_t batches = 1 + total * sizeof(Element) / grains::copied_bytes;
    team.each(runs_.size(), 1 + runs_.size() / batches, [&](std::size_t index) {
      const Run& run = runs_[index];
      std::copy_n(buffers_[run.worker].found.data() + run.start, run.size, list.data() + run.destination);
    });
  }

  std::vector<Buffer> buffers_;
  std::vector<Run> runs_;
};

}  // namespace pawl
