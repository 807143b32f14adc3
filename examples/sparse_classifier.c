/* Classifies texts by their hashed words and pairs of words, in an embedding bag, and by a few
 * float features that some texts lack. The table trains with row-wise Adagrad and the dense layers
 * with AdamW, under one scaler. By default it tells apart the categories of Debian's `fortunes`.
 *
 * sparse_classifier/ reads the texts, and turns them into ids and values. */
#include "sparse_classifier/batch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: sparse_classifier [--table f32|f16|bf16] [--epochs N] [--seed N] [DATA]\n"
    "DATA is a UTF-8 file whose lines are a label, a tab and a text, or a folder of fortune "
    "files.\n"
    "The defaults are f16, 4 epochs, seed 0 and " FORTUNES ".\n";

enum {
    ROWS = 1 << 19,
    WIDTH = 32,  /* of a row */
    HIDDEN = 16, /* what the float features are widened to */
    BATCH = 64,
};

static const int64_t float_ids[] = {LENGTH, CAPITALS, FIRST_NUMBER, LINE_LENGTH,
                                    ATTRIBUTION_LENGTH};
static const int64_t ngram_ids[] = {TOKENS, TOKEN_PAIRS};

enum {
    FLOATS = sizeof float_ids / sizeof *float_ids,
    LISTS = sizeof ngram_ids / sizeof *ngram_ids,
};

struct model {
    hst_module *floats, *ngrams; /* from sparse features to columns */
    hst_module *bag;
    hst_module *dense; /* holds "widen" and "head" */
};

static struct model new_model(hst_ctx *c, hst_dtype table_type, int64_t classes) {
    struct model model;
    hst_nn_sparse_to_dense_options columns;
    hst_nn_sparse_to_dense_options_init(&columns, sizeof columns);
    columns.presence = true;
    model.floats = hst_nn_sparse_to_dense_with(c, float_ids, FLOATS, &columns);
    columns.presence = false;
    columns.kind = "id_score_list";
    model.ngrams = hst_nn_sparse_to_dense_with(c, ngram_ids, LISTS, &columns);

    hst_nn_embedding_bag_options bag;
    hst_nn_embedding_bag_options_init(&bag, sizeof bag);
    bag.mode = "sum";
    bag.by_lengths = true;
    bag.sparse = true; /* a step costs only the rows that its batch touches */
    bag.dtype = table_type;
    model.bag = hst_nn_embedding_bag_with(c, ROWS, WIDTH, &bag);
    /* Rows start as zeros, so an n-gram that training never saw adds no noise. */
    hst_zero_(c, hst_detach(c, hst_module_parameter(c, model.bag, "weight")));

    model.dense = hst_nn_identity(c);
    hst_module_add(c, model.dense, "widen", hst_nn_linear(c, 2 * FLOATS, HIDDEN));
    hst_module_add(c, model.dense, "head", hst_nn_linear(c, LISTS * WIDTH + HIDDEN, classes));
    return model;
}

/* Logits [batch, classes] */
static hst_tensor *predict(hst_ctx *c, struct model model, struct batch batch) {
    /* Each of the [batch, LISTS] ranges becomes a bag, which is empty if the list is missing. */
    hst_list *lists = hst_module_call(c, model.ngrams, batch.ngrams);
    hst_tensor *ranges = hst_list_find_tensor(c, lists, "ranges");
    hst_tensor *ids, *scores, *lengths;
    hst_gather_ranges(c, hst_list_find_tensor(c, lists, "values"), ranges, &ids, &lengths);
    hst_gather_ranges(c, hst_list_find_tensor(c, lists, "scores"), ranges, &scores, &lengths);
    hst_list *bags = hst_list_new(c);
    hst_list_append_tensor(c, bags, NULL, ids);
    hst_list_append_tensor(c, bags, NULL, lengths);
    hst_list_append_tensor(c, bags, NULL, scores);
    hst_tensor *sums = hst_list_tensor(c, hst_module_call(c, model.bag, bags), 0);

    /* A missing float is 0, and the mask tells that from a true 0. */
    hst_list *floats = hst_module_call(c, model.floats, batch.floats);
    hst_tensor *known[] = {hst_list_find_tensor(c, floats, "dense"),
                           hst_to(c, hst_list_find_tensor(c, floats, "presence"), HST_F32)};
    hst_tensor *widened =
        hst_forward(c, hst_module_child(c, model.dense, "widen"), hst_cat(c, known, 2, 1));

    hst_tensor *both[] = {hst_reshape(c, sums, (int64_t[]){batch.size, LISTS * WIDTH}, 2),
                          hst_relu(c, widened)};
    return hst_forward(c, hst_module_child(c, model.dense, "head"), hst_cat(c, both, 2, 1));
}

/* Joined optimizers step or skip together, so an overflow anywhere changes no row. */
static hst_optim *new_optimizer(hst_ctx *c, struct model model, int64_t steps, uint64_t seed) {
    hst_optim_rowwise_adagrad_options rowwise;
    hst_optim_rowwise_adagrad_options_init(&rowwise, sizeof rowwise);
    rowwise.seed = seed; /* of the stochastic rounding into a 16-bit table */
    hst_optim *members[] = {
        hst_optim_rowwise_adagrad_with(c, hst_module_parameters(c, model.bag), 0.3, &rowwise),
        hst_optim_adamw(c, hst_module_parameters(c, model.dense), 0.03),
    };
    hst_optim *joined = hst_optim_join(c, members, 2);
    hst_optim_linear_schedule(c, joined, steps);
    return hst_optim_scaled(c, joined, hst_scaler_new(c));
}

/* The batch that starts at `first` in `order`. The last one may be short. */
static struct batch batch_at(hst_ctx *c, struct examples from, hst_tensor *order, int64_t first) {
    int64_t size = from.count - first < BATCH ? from.count - first : BATCH;
    return batch_of(c, from, hst_narrow(c, order, 0, first, size), ROWS);
}

static void train_epoch(hst_ctx *c, struct model model, hst_optim *optim, struct examples from) {
    hst_scope epoch = hst_scope_begin(c);
    hst_tensor *order = hst_randperm(c, from.count);
    for (int64_t first = 0; first < from.count && hst_ok(c); first += BATCH) {
        hst_scope iteration = hst_autocast_begin(c, HST_F16);
        struct batch batch = batch_at(c, from, order, first);
        hst_tensor *loss = hst_cross_entropy(c, predict(c, model, batch), batch.classes);
        hst_optim_backward_step(c, optim, loss);
        hst_scope_end(c, iteration);
    }
    hst_scope_end(c, epoch);
}

/* In per cent. */
static double accuracy(hst_ctx *c, struct model model, struct examples from) {
    hst_scope evaluation = hst_no_grad_begin(c);
    hst_tensor *order = hst_arange(c, hst_int(from.count), HST_I64);
    double hits = 0;
    for (int64_t first = 0; first < from.count && hst_ok(c); first += BATCH) {
        hst_scope iteration = hst_autocast_begin(c, HST_F16);
        struct batch batch = batch_at(c, from, order, first);
        hst_tensor *guesses = hst_argmax(c, predict(c, model, batch), &(int64_t){1});
        hits += hst_item(c, hst_sum(c, hst_eq(c, guesses, batch.classes)));
        hst_scope_end(c, iteration);
    }
    hst_scope_end(c, evaluation);
    return 100 * hits / (double)from.count;
}

static double share_of_class(struct examples from, int64_t class_index) {
    double count = 0;
    for (int64_t i = 0; i < from.count; i++) {
        count += from.at[i].class_index == class_index;
    }
    return 100 * count / (double)from.count;
}

struct settings {
    const char *data;
    hst_dtype table_type;
    long epochs, seed;
};

static void run(hst_ctx *c, const struct corpus *corpus, struct settings settings) {
    struct examples training = corpus->parts[TRAINING], test = corpus->parts[TEST];
    printf("%ld classes; %ld texts for training, %ld for validation and %ld for the test\n",
           (long)corpus->class_count, (long)training.count, (long)corpus->parts[VALIDATION].count,
           (long)test.count);

    hst_seed(c, (uint64_t)settings.seed);
    struct model model = new_model(c, settings.table_type, corpus->class_count);
    int64_t steps = settings.epochs * ((training.count + BATCH - 1) / BATCH);
    hst_optim *optim = new_optimizer(c, model, steps, (uint64_t)settings.seed);
    for (long epoch = 1; epoch <= settings.epochs && hst_ok(c); epoch++) {
        train_epoch(c, model, optim, training);
        double validation = accuracy(c, model, corpus->parts[VALIDATION]);
        if (hst_ok(c)) {
            printf("epoch %2ld  validation accuracy %.2f%%  skipped steps %ld\n", epoch, validation,
                   (long)hst_optim_skipped_steps(c, optim));
        }
    }

    double result = accuracy(c, model, test);
    if (hst_ok(c)) {
        printf("%s table %.1f MiB; with the optimizers and all else %.1f MiB\n",
               hst_dtype_name(settings.table_type),
               (double)(hst_dtype_size(settings.table_type) * ROWS * WIDTH) / 0x1p20,
               (double)hst_memory_read(HST_CPU, HST_MEMORY_LIVE_BYTES) / 0x1p20);
        printf("majority class %.2f%%\n", share_of_class(test, corpus->majority_class));
        printf("test accuracy %.2f%%\n", result);
    }
}

static bool read_number(const char *text, long least, long *number) {
    char *rest;
    *number = strtol(text, &rest, 10);
    return rest != text && !*rest && *number >= least && *number <= INT32_MAX;
}

static bool read_flag(const char *flag, const char *value, struct settings *settings) {
    const hst_dtype types[] = {HST_F32, HST_F16, HST_BF16};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (strcmp(flag, "--table") == 0 && strcmp(value, hst_dtype_name(types[i])) == 0) {
            settings->table_type = types[i];
            return true;
        }
    }
    return (strcmp(flag, "--epochs") == 0 && read_number(value, 1, &settings->epochs)) ||
           (strcmp(flag, "--seed") == 0 && read_number(value, 0, &settings->seed));
}

int main(int argc, char **argv) {
    struct settings settings = {.table_type = HST_F16, .epochs = 4};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            fputs(usage, stdout);
            return 0;
        }
        if (argv[i][0] != '-' && !settings.data) {
            settings.data = argv[i];
        } else if (i + 1 < argc && read_flag(argv[i], argv[i + 1], &settings)) {
            i++;
        } else {
            fprintf(stderr, "bad argument or value: %s\n%s", argv[i], usage);
            return 2;
        }
    }

    hst_ctx *c = hst_ctx_new();
    struct corpus corpus = corpus_read(c, settings.data ? settings.data : FORTUNES);
    if (hst_ok(c)) {
        run(c, &corpus, settings);
    }
    bool ok = hst_ok(c);
    if (!ok) {
        fprintf(stderr, "%s\n", hst_error_message(c));
    }
    corpus_free(&corpus);
    hst_ctx_free(c);
    return !ok;
}
