// Headers that both halves share include this.
#pragma once

#include "../../adv/tilings.h"
