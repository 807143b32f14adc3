/* A part of every test program. Problems that are small enough to check quickly must still be
 * shared among threads, or comparing thread counts would prove nothing. */
#include "cpu/parallel.h"

__attribute__((constructor)) static void share_small_problems(void) {
    parallel_least_share = CHUNK_ELEMENTS / 4.0;
}
