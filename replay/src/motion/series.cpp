#include "motion/series.hpp"

#include "motion/coding.hpp"

namespace pawl::replay {

void Series::write(ByteWriter& writer, Numbers numbers) {
  if (numbers.size() > max_series) {
    throw InputError("a frame's lights, waters, zones, sight cones or markers take more than " +
                     std::to_string(max_series) + " numbers");
  }
  const bool changed = numbers != latest_;
  writer.number(changed ? 1 : 0);
  if (!changed) {
    earlier_.clear();
    return;
  }
  writer.number(numbers.size());
  const Numbers predicted = predict(numbers.size());
  PlaceWriter mispredicted(writer);
  for (std::size_t place = 0; place < numbers.size(); ++place) {
    if (numbers[place] != predicted[place]) {
      mispredicted.add(place);
    }
  }
  mispredicted.end();
  for (std::size_t place = 0; place < numbers.size(); ++place) {
    if (numbers[place] != predicted[place]) {
      write_change(writer, predicted[place], numbers[place]);
    }
  }
  earlier_ = std::exchange(latest_, std::move(numbers));
}

bool Series::read(ByteReader& reader) {
  if (!has_news(reader)) {
    earlier_.clear();
    return false;
  }
  Numbers numbers = predict(reader.number_up_to(max_series));
  for (const std::size_t place : read_places(reader, numbers.size())) {
    numbers[place] = read_change(reader, numbers[place]);
  }
  earlier_ = std::exchange(latest_, std::move(numbers));
  return true;
}

Numbers Series::predict(std::size_t count) const {
  Numbers predicted = latest_;
  predicted.resize(count);
  if (latest_.size() == count && earlier_.size() == count) {
    for (std::size_t place = 0; place < count; ++place) {
      predicted[place] += latest_[place] - earlier_[place];
    }
  }
  return predicted;
}

}  // namespace pawl::replay
