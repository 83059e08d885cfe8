#include "graph/operator.h"
