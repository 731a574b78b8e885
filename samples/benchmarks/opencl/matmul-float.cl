#define REAL float
#define REAL4 float4
#include "product.cl"
