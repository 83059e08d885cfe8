// Headers that both halves share include this. The host needs only the integer types from it.
#pragma once

#include <cstdint>
