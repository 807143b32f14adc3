#include "finetune/batches.h"

#include "core/context.h"
#include "data/upload.h"
#include "distributed/group.h"
#include "io/utf8.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    OPENING_TOKENS = 6,
    TEXT_SEQ_LEN = 256,
    EXAMPLE_SEQ_LEN = 1024, /* it costs little, as a batch is padded only to its longest */
};

static const char origin[] = "a batch of text";

int64_t selection_longest(struct selection selection) {
    int64_t longest = 0;
    for (int64_t i = 0; i < selection.count; i++) {
        longest = max_i64(longest, selection.sequences[i].length - 1);
    }
    return longest;
}

static void check_vocabulary(hst_ctx *c, const struct corpus *corpus, const char *path,
                             int64_t vocabulary) {
    for (int64_t i = 0; context_ok(c) && i < corpus->token_count; i++) {
        uint32_t id = corpus->tokens[i] & ~TOKEN_UNCOUNTED;
        if (id >= vocabulary) {
            context_fail(c, HST_ERR_INDEX, NULL,
                         "the tokenizer does not fit the model: it gives the id %" PRIu32
                         " for %s, but \"vocab_size\" is %" PRId64,
                         id, path, vocabulary);
        }
    }
}

void corpus_read_for(hst_ctx *c, const char *path, const struct text_format *format,
                     const struct language_config *config, int64_t seq_len, struct corpus *corpus) {
    if (seq_len > config->positions) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "--seq-len is %" PRId64 ", but the model has only %" PRId64 " positions",
                     seq_len, config->positions);
    }
    corpus_read_by_kind(c, path, format,
                        seq_len ? seq_len : min_i64(TEXT_SEQ_LEN, config->positions),
                        seq_len ? seq_len : min_i64(EXAMPLE_SEQ_LEN, config->positions), corpus);
    check_vocabulary(c, corpus, path, config->vocabulary);
}

void corpus_prompt(const struct corpus *corpus, const struct text_format *format, char *line,
                   size_t room) {
    const uint32_t *tokens = corpus->tokens + corpus->sequences[0].start;
    bool has_prompt = tokens[0] & TOKEN_UNCOUNTED;
    size_t length = 0;
    for (int64_t i = 0; i < corpus->sequences[0].length - 1 &&
                        (has_prompt ? tokens[i] & TOKEN_UNCOUNTED : i < OPENING_TOKENS);
         i++) {
        int64_t id = tokens[i] & ~TOKEN_UNCOUNTED;
        size_t count;
        const char *bytes = tokenizer_bytes(format->tokenizer, id, &count);
        for (size_t j = 0; id != format->begin_token && j < count && length + 1 < room; j++) {
            bool is_control = (unsigned char)bytes[j] < ' ' || bytes[j] == '\x7F';
            line[length++] = (char)(is_control ? ' ' : bytes[j]);
        }
    }
    line[utf8_valid_length(line, length)] = '\0';
}

static hst_tensor *upload(hst_ctx *c, const int64_t *values, const int64_t *sizes, int64_t rank,
                          hst_device device) {
    int64_t count = sizes[0] * (rank == 2 ? sizes[1] : 1);
    return upload_aside(c, hst_tensor_from(c, values, count, HST_I64, sizes, rank), device);
}

/* The model's inputs, and their count of targets. Short sequences are padded at the end, which
 * needs no mask: no token sees what follows it. */
static struct micro_batch assemble(hst_ctx *c, struct selection selection, hst_device device) {
    const int64_t sizes[] = {selection.count, selection_longest(selection)};
    int64_t places = sizes[0] * sizes[1];
    int64_t *tokens = context_allocate(c, origin, places, 3 * sizeof *tokens);
    if (!tokens) {
        return (struct micro_batch){0};
    }
    int64_t *targets = tokens + places;
    int64_t *rows = targets + places;
    int64_t counted = 0;
    for (int64_t row = 0; row < selection.count; row++) {
        const uint32_t *own = selection.corpus->tokens + selection.sequences[row].start;
        for (int64_t i = 0; i + 1 < selection.sequences[row].length; i++) {
            tokens[row * sizes[1] + i] = own[i] & ~TOKEN_UNCOUNTED;
            if (!(own[i + 1] & TOKEN_UNCOUNTED)) {
                targets[counted] = own[i + 1];
                rows[counted++] = row * sizes[1] + i;
            }
        }
    }
    hst_list *inputs = hst_list_new(c);
    hst_list_append_tensor(c, inputs, NULL, upload(c, tokens, sizes, 2, device));
    if (counted == places) {
        hst_list_append_tensor(c, inputs, "targets", upload(c, targets, sizes, 2, device));
    } else {
        hst_list_append_tensor(c, inputs, "targets", upload(c, targets, &counted, 1, device));
        hst_list_append_tensor(c, inputs, "rows", upload(c, rows, &counted, 1, device));
    }
    free(tokens);
    return (struct micro_batch){inputs, counted};
}

static hst_tensor *mean_loss(hst_ctx *c, hst_module *model, const void *inputs) {
    return hst_list_tensor(c, hst_module_call(c, model, (hst_list *)inputs), 0);
}

static struct selection slice(struct selection selection, int64_t first, int64_t most) {
    selection.sequences += first;
    selection.count = min_i64(most, selection.count - first);
    return selection;
}

static int longest_first(const void *left, const void *right) {
    const struct sequence *a = left;
    const struct sequence *b = right;
    return a->length != b->length ? (a->length < b->length) - (a->length > b->length)
                                  : (a->start > b->start) - (a->start < b->start);
}

/* A copy of the sequences, or of those that `indices` lists, to be given to free(). They are in
 * order of length, so that neighbours need little padding. */
static struct sequence *sorted(hst_ctx *c, struct selection selection, const int64_t *indices,
                               int64_t count) {
    struct sequence *sequences = context_allocate(c, origin, count, sizeof *sequences);
    if (sequences) {
        for (int64_t i = 0; i < count; i++) {
            sequences[i] = selection.sequences[indices ? indices[i] : i];
        }
        qsort(sequences, (size_t)count, sizeof *sequences, longest_first);
    }
    return sequences;
}

/* Keeps this rank's, and returns their count. They are dealt like cards, so that each rank has long
 * and short ones alike. */
static int64_t deal(const hst_group *group, struct sequence *sequences, int64_t count) {
    int64_t kept = 0;
    for (int64_t i = group ? group->rank : 0; sequences && i < count; i += group_size(group)) {
        sequences[kept++] = sequences[i];
    }
    return kept;
}

hst_tensor *selection_step(hst_ctx *c, struct trainer *trainer, struct selection selection,
                           hst_tensor *indices, int64_t batch_size, int64_t *tokens) {
    int64_t count = hst_tensor_count(c, indices);
    struct sequence *sequences = sorted(c, selection, hst_tensor_data(c, indices), count);
    for (int64_t i = 0; sequences && i < count; i++) {
        *tokens += sequences[i].length - 1;
    }
    count = trainer->only_examines ? count : deal(trainer->group, sequences, count);
    batch_size = divide_up(batch_size, group_size(trainer->group));
    int64_t part_count = divide_up(count, batch_size);
    struct micro_batch *parts = context_allocate(c, origin, part_count, sizeof *parts);
    hst_tensor *loss = NULL;
    if (sequences && parts) {
        struct selection chosen = {selection.corpus, sequences, count};
        for (int64_t i = 0; i < part_count; i++) {
            parts[i] = assemble(c, slice(chosen, i * batch_size, batch_size), trainer->device);
        }
        loss = trainer_accumulate(c, trainer, mean_loss, parts, part_count);
    }
    free(parts);
    free(sequences);
    return loss;
}

struct text_score selection_score(hst_ctx *c, hst_module *model, struct selection selection,
                                  struct scoring scoring) {
    struct sequence *sequences = sorted(c, selection, NULL, selection.count);
    selection.sequences = sequences;
    selection.count = deal(scoring.group, sequences, selection.count);
    scoring.batch_size = divide_up(scoring.batch_size, group_size(scoring.group));
    bool was_training = hst_module_is_training(c, model);
    hst_module_set_training(c, model, false);
    double sum = 0;
    struct text_score score = {NAN, 0};
    bool is_cut_short = false;
    for (int64_t first = 0; first < selection.count && context_ok(c); first += scoring.batch_size) {
        if (scoring.goes_on && !scoring.goes_on(first, score, scoring.user)) {
            is_cut_short = true;
            break;
        }
        hst_scope scope = hst_no_grad_begin(c);
        hst_autocast_begin(c, scoring.precision);
        struct micro_batch batch =
            assemble(c, slice(selection, first, scoring.batch_size), scoring.device);
        sum += hst_item(c, mean_loss(c, model, batch.batch)) * (double)batch.weight;
        score.tokens += batch.weight;
        score.loss = fabs(sum / (double)score.tokens);
        hst_scope_end(c, scope);
    }
    hst_module_set_training(c, model, was_training);
    free(sequences);

    double all[] = {sum, (double)score.tokens, is_cut_short};
    group_sum_numbers(c, scoring.group, all, COUNT_OF(all));
    return all[2] > 0 ? (struct text_score){NAN, 0}
                      : (struct text_score){fabs(all[0] / all[1]), (int64_t)all[1]};
}
