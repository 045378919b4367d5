#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "orienteer/explain/tables.hpp"

namespace orienteer::explain {

/// Rows and columns, to be written in any TableFormat. A column with nothing in it is left out.
struct Sheet {
  enum class Kind : std::uint8_t {
    number,  ///< Ours, so a minus sign cannot be a formula.
    words,   ///< Items run on, and wrap.
    lines,   ///< An item a line.
  };
  struct Column {
    std::string_view heading;
    Kind kind;
  };
  using Cell = std::vector<std::string>;

  [[nodiscard]] std::string written(TableFormat format) const;

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows{};
};

/// Users' text as a paragraph, with the empty line after it. In CSV it is a row of one cell.
std::string paragraph(std::string_view text, TableFormat format);

}  // namespace orienteer::explain
