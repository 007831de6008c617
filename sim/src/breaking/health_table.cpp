#include "breaking/health_table.hpp"

namespace pawl::wrecking {

void HealthTable::Row::fields(Fields& field) {
  field("body", body);
  definition.fields(field);
}

const HealthDef* HealthTable::find(BodyId body) const {
  const Row* row = body.index < entries_.size() ? entries_[body.index].row.get() : nullptr;
  return row != nullptr && row->body == body ? &row->definition : nullptr;
}

void HealthTable::set(BodyId body, const HealthDef& definition) {
  while (entries_.size() <= body.index) {
    entries_.push_back({});
  }
  replace(body.index, {std::make_shared<const Row>(Row{body, definition})});
}

void HealthTable::erase(BodyId body) {
  replace(body.index, {});
  while (entries_.size() != 0 && !entries_[entries_.size() - 1].row) {
    entries_.pop_back();
  }
}

void HealthTable::replace(std::uint32_t index, Entry entry) {
  const auto limits_in = [](const Entry& counted) { return counted.row && counted.row->definition.max_load ? 1U : 0U; };
  load_limits_ = load_limits_ - limits_in(entries_[index]) + limits_in(entry);
  entries_.set(index, std::move(entry));
}

std::vector<HealthTable::Row> HealthTable::rows() const {
  std::vector<Row> rows;
  for (std::uint32_t index = 0; index < entries_.size(); ++index) {
    if (const auto& row = entries_[index].row) {
      rows.push_back(*row);
    }
  }
  return rows;
}

}  // namespace pawl::wrecking
