#include "plans.h"

#include <pthread.h>
#include <string.h>

/* A key has one set, in any of whose ways it may lie. */
enum {
    SET_BITS = 8,
    WAYS = 8
};

static struct way {
    uint64_t hash;
    uint64_t last_use; /* 0 if it is empty */
    struct plan_key key;
    struct plan plan;
} sets[1 << SET_BITS][WAYS];

static uint64_t uses;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t hash_of(const struct plan_key *key) {
    uint64_t words[sizeof *key / sizeof(uint64_t)];
    memcpy(words, key, sizeof words);
    uint64_t hash = 0;
    for (int i = 0; i < COUNT_OF(words); i++) {
        hash = (hash ^ hash >> 32 ^ words[i]) * 0x9E3779B97F4A7C15u;
    }
    return hash;
}

static bool holds(const struct way *way, const struct plan_key *key, uint64_t hash) {
    return way->last_use && way->hash == hash && memcmp(&way->key, key, sizeof *key) == 0;
}

/* The way that holds the key, or else the idlest of its set. */
static struct way *way_for(const struct plan_key *key, uint64_t hash) {
    struct way *set = sets[hash >> (64 - SET_BITS)];
    struct way *idlest = set;
    for (struct way *way = set; way < set + WAYS; way++) {
        if (holds(way, key, hash)) {
            return way;
        }
        idlest = way->last_use < idlest->last_use ? way : idlest;
    }
    return idlest;
}

bool plan_recall(const struct plan_key *key, struct plan *plan) {
    uint64_t hash = hash_of(key);
    pthread_mutex_lock(&lock);
    struct way *way = way_for(key, hash);
    bool is_known = holds(way, key, hash);
    if (is_known) {
        way->last_use = ++uses;
        *plan = way->plan;
    }
    pthread_mutex_unlock(&lock);
    return is_known;
}

void plan_remember(const struct plan_key *key, const struct plan *plan) {
    uint64_t hash = hash_of(key);
    pthread_mutex_lock(&lock);
    *way_for(key, hash) = (struct way){hash, ++uses, *key, *plan};
    pthread_mutex_unlock(&lock);
}
