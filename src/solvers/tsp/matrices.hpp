#pragma once

// Telling a table of distances from one of points, and reading it.

#include <cstddef>
#include <optional>
#include <span>

#include "input/table.hpp"
#include "orienteer/solvers/tsp/instance.hpp"

namespace orienteer::tsp {

std::ptrdiff_t numbers_in(const input::Table& table, const input::Row& row);

/// A table of distances starts with three rows whose diagonal is all 0 or all blank. Returns its first column, which
/// is 1 after names.
std::optional<std::size_t> first_column_of_matrix(const input::Table& table, std::span<const input::Row> rows);

Instance read_matrix(input::Table& table, const input::Row& first_row, std::size_t first_column,
                     const input::Row* header);

/// The column whose next three cells are headings too, with no distance from each to itself.
std::optional<std::size_t> column_of_names(const input::Table& table, std::span<const input::Row> rows);

/// Rows and columns are matched by name, so they may come in any order, and beside columns of notes.
Instance read_named_matrix(input::Table& table, const input::Row& header, const input::Row& first,
                           std::size_t name_column);

}  // namespace orienteer::tsp
