#pragma once

// Seeing a search: record it, then write it as a table, a picture or a page. Link with orienteer::orienteer.

#include "orienteer/explain/comparison.hpp"  // IWYU pragma: export
#include "orienteer/explain/drawing.hpp"     // IWYU pragma: export
#include "orienteer/explain/recorder.hpp"    // IWYU pragma: export
#include "orienteer/explain/tables.hpp"      // IWYU pragma: export
