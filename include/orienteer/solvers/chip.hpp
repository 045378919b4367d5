#pragma once

// Global routing of a chip's nets.

#include "orienteer/solvers/chip/design.hpp"
#include "orienteer/solvers/chip/files.hpp"
#include "orienteer/solvers/chip/picture.hpp"
#include "orienteer/solvers/chip/router.hpp"
