#include "../workloads.hpp"

RETICK_GAME(<bench::Workload, bench::Wall, bench::Wanderer, bench::Disc, bench::Corridors>())
