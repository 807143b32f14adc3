/* From uniform draws to normal ones. */
#ifndef FORMULAS_DISTRIBUTIONS_H
#define FORMULAS_DISTRIBUTIONS_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>

/* Box and Muller's transform: two uniform draws give a radius and an angle, and the coordinates of
 * that point are two independent normal draws. They go to an even element and the next. */
FORMULA double box_muller(double first, double second, bool takes_sine) {
    double angle = 2 * M_PI * second;
    return sqrt(-2 * log1p(-first)) * (takes_sine ? sin(angle) : cos(angle));
}

/* One try at a standard normal draw within [low, high], or NaN, by Robert's rejection methods
 * (1995). The proposal suits the range, so about half the tries succeed even far out in a tail. */
FORMULA double try_truncated(double low, double high, double first, double second) {
    double side = low + high < 0 ? -1 : 1;
    double near = side > 0 ? low : -high;
    double far = side > 0 ? high : -low;
    double peak = fmax(near, 0.0);
    double rate = peak / 2 + hypot(peak / 2, 1.0);
    double z;
    double chance = 1;
    if (far - near < 2 / rate) {
        z = near + (far - near) * first;
        chance = exp((peak - z) * (peak / 2 + z / 2));
    } else if (near > 0) {
        z = near - log1p(-first) / rate;
        chance = exp(-(z - rate) * (z - rate) / 2);
    } else {
        z = box_muller(first, second, false);
    }
    return z >= near && z <= far && second < chance ? side * z : (double)NAN;
}

#endif
