/* Numbers that a formula shares with its derivatives. */
#ifndef FORMULAS_CONSTANTS_H
#define FORMULAS_CONSTANTS_H

/* The tanh form of GELU is x * sigmoid(GELU_LINEAR * x + GELU_CUBIC * x^3). */
#define GELU_LINEAR 1.5957691216057308 /* 2 * sqrt(2 / pi) */
#define GELU_CUBIC (0.044715 * GELU_LINEAR)

/* The standard normal density at 0, which is 1 / sqrt(2 * pi). */
#define NORMAL_PEAK 0.3989422804014327

/* The floors that keep binary cross entropy and its gradient finite at 0 and 1. */
#define BINARY_LEAST_LOG (-100.0)
#define BINARY_LEAST_VARIANCE 1e-12

#endif
