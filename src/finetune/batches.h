/* From a corpus's sequences to a language model's loss. */
#ifndef FINETUNE_BATCHES_H
#define FINETUNE_BATCHES_H

#include "data/corpus.h"
#include "models/language.h"
#include "training/trainer.h"

/* Some of a corpus's sequences. Both are borrowed. */
struct selection {
    const struct corpus *corpus;
    const struct sequence *sequences;
    int64_t count;
};

static inline struct selection whole_corpus(const struct corpus *corpus) {
    return (struct selection){corpus, corpus->sequences, corpus->sequence_count};
}

/* The most tokens that the model reads of any one. */
int64_t selection_longest(struct selection selection);

/* Reads a corpus that the model can take. A `seq_len` of 0 stands for the usual one of its kind. */
void corpus_read_for(hst_ctx *c, const char *path, const struct text_format *format,
                     const struct language_config *config, int64_t seq_len, struct corpus *corpus);

/* One line of plain text that opens the first sequence: its prompt, or else its first few tokens.
 */
void corpus_prompt(const struct corpus *corpus, const struct text_format *format, char *line,
                   size_t room);

/* One step on the sequences that `indices` lists, `batch_size` at a time, with every counted token
 * weighing the same. Returns the mean loss, and adds the tokens that were read to `*tokens`. The
 * trainer's ranks share the sequences, and both figures are of them all. */
hst_tensor *selection_step(hst_ctx *c, struct trainer *trainer, struct selection selection,
                           hst_tensor *indices, int64_t batch_size, int64_t *tokens);

struct text_score {
    double loss;    /* in nats per counted token; NaN if there is none */
    int64_t tokens; /* counted */
};

struct scoring {
    hst_device device;
    hst_dtype precision;
    int64_t batch_size;

    /* Asked before each batch, if it is not NULL. False ends the scoring with no result. */
    bool (*goes_on)(int64_t sequences_done, struct text_score so_far, void *user);
    void *user;

    hst_group *group; /* whose ranks share each batch; or NULL */
};

/* The model's loss in eval mode. Its own mode is left as it was. */
struct text_score selection_score(hst_ctx *c, hst_module *model, struct selection selection,
                                  struct scoring scoring);

#endif
