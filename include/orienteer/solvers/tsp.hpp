#pragma once

// The travelling salesman problem.

#include "orienteer/solvers/tsp/files.hpp"
#include "orienteer/solvers/tsp/instance.hpp"
#include "orienteer/solvers/tsp/picture.hpp"
#include "orienteer/solvers/tsp/solver.hpp"
