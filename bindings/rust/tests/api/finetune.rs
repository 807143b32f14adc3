use std::fs;
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use halfstep::{
    DType, FinetuneOptions, FinetuneProgress, Module, Result, Status, Tensor, Tokenizer,
};
use halfstep::{finetune, finetune_with, io, nn};

use crate::support::*;

const CONFIG: &str = r#"{"model_type": "llama", "architectures": ["LlamaForCausalLM"],
    "num_hidden_layers": 1, "hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2,
    "max_position_embeddings": 32, "vocab_size": 257, "eos_token_id": 256}"#;

const TOKENIZER: &str = r#"{"version": "1.0", "decoder": BYTES, "pre_tokenizer": BYTES,
    "added_tokens": [{"id": 256, "content": "<end>", "single_word": false, "lstrip": false,
        "rstrip": false, "normalized": false, "special": true}],
    "model": {"type": "BPE", "merges": [], "vocab": {VOCABULARY}}}"#;

/// Each byte is its own token, and one that does not print has a stand-in from U+0100 on.
fn tokenizer_json() -> String {
    let mut stand_ins = 0x100..;
    let entry = |byte: u32| {
        let prints = matches!(byte, 0x21..=0x7E | 0xA1..=0xAC | 0xAE..);
        let code = if prints {
            byte
        } else {
            stand_ins.next().unwrap()
        };
        format!("\"\\u{code:04x}\": {byte}")
    };
    let vocabulary: Vec<_> = (0..256).map(entry).collect();
    let bytes = r#"{"type": "ByteLevel", "add_prefix_space": false, "use_regex": true}"#;
    TOKENIZER
        .replace("BYTES", bytes)
        .replace("VOCABULARY", &vocabulary.join(", "))
}

fn random_weights() -> Result<Vec<(String, Tensor)>> {
    let mut weights = Vec::new();
    let mut add = |name: &str, tensor| weights.push((format!("{name}.weight"), tensor));
    let matrix = |rows| Tensor::randn(&[rows, 16], None)?.mul_scalar(0.2);
    add("model.embed_tokens", matrix(257)?);
    add("lm_head", matrix(257)?);
    add("model.norm", Tensor::ones(&[16], None)?);
    for norm in ["input", "post_attention"] {
        add(
            &format!("model.layers.0.{norm}_layernorm"),
            Tensor::ones(&[16], None)?,
        );
    }
    for part in
        "self_attn.q self_attn.k self_attn.v self_attn.o mlp.gate mlp.up mlp.down".split(' ')
    {
        add(&format!("model.layers.0.{part}_proj"), matrix(16)?);
    }
    Ok(weights)
}

/// A tiny Llama, and a text for it.
struct Job {
    model: PathBuf,
    data: PathBuf,
    out: PathBuf,
}

impl Job {
    fn new(name: &str) -> Result<Self> {
        let (model, work) = (folder(&format!("{name}-model")), folder(name));
        fs::write(model.join("config.json"), CONFIG).unwrap();
        fs::write(model.join("tokenizer.json"), tokenizer_json()).unwrap();
        io::write_safetensors(model.join("model.safetensors"), &random_weights()?)?;
        let (data, out) = (work.join("notes.txt"), work.join("tuned"));
        fs::write(&data, "one two three. ".repeat(60)).unwrap();
        Ok(Self { model, data, out })
    }

    fn run(
        &self,
        options: FinetuneOptions,
        progress: impl FnMut(&FinetuneProgress) -> ControlFlow<()>,
    ) -> Result<()> {
        let options = options
            .seq_len(16)
            .max_steps(20)
            .lr(0.03)
            .precision(DType::F16);
        finetune_with(&self.model, &self.data, &self.out, &options, progress)
    }

    fn result(&self) -> Vec<u8> {
        fs::read(self.out.join("model.safetensors")).unwrap()
    }
}

fn loss_of(model: &Module, tokens: &Tensor) -> Result<f64> {
    let count = tokens.count() - 1;
    let logits = model.forward(&tokens.narrow(0, 0, count)?.unsqueeze(0)?)?;
    logits
        .select(0, 0)?
        .cross_entropy(&tokens.narrow(0, 1, count)?)?
        .item()
}

#[test]
fn a_model_learns_its_text_and_loads_again() -> Result<()> {
    let job = Job::new("learns")?;
    let mut reports = Vec::new();
    job.run(FinetuneOptions::new(), |progress| {
        reports.push(progress.clone());
        Continue(())
    })?;
    let (first, last) = (&reports[0], &reports[21]);
    assert!(first.loss.is_nan() && !first.is_last && last.is_last);
    assert_eq!(
        (reports.len(), last.steps, last.planned_steps),
        (22, 20, 20)
    );
    assert!(last.held_out_loss < first.held_out_loss / 2.0, "{last:?}");

    let tokens = Tokenizer::load(&job.out)?.encode("one two three.")?;
    let before = loss_of(&Module::pretrained(&job.model)?, &tokens)?;
    assert!(loss_of(&Module::pretrained(&job.out)?, &tokens)? < before / 2.0);
    assert_fails(
        finetune(&job.model, &job.data, &job.out),
        Status::State,
        "tuned",
    );
    Ok(())
}

#[test]
fn a_cancelled_run_resumes_to_the_same_bits() -> Result<()> {
    let job = Job::new("cancelled")?;
    job.run(FinetuneOptions::new(), |_| Continue(()))?;
    let unbroken = job.result();

    let mut steps = 0;
    job.run(FinetuneOptions::new().overwrite(true), |progress| {
        steps = progress.steps;
        if steps < 7 { Continue(()) } else { Break(()) }
    })?;
    assert_eq!(steps, 7);
    let mut first = None;
    job.run(FinetuneOptions::new().resume(true), |progress| {
        first.get_or_insert(progress.steps);
        Continue(())
    })?;
    assert_eq!(first, Some(7));
    assert!(job.result() == unbroken);
    Ok(())
}

#[test]
fn the_closure_may_use_the_library_and_may_panic() -> Result<()> {
    let job = Job::new("panics")?;
    let mut kept = Vec::new();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        job.run(FinetuneOptions::new(), |progress| {
            kept.push(vector(&[progress.steps as f32]));
            assert!(progress.steps < 2, "enough");
            Continue(())
        })
    }));
    assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"enough"));
    assert_eq!(values(&Tensor::cat(&kept, 0)?), [0.0, 1.0, 2.0]);

    let adapter = FinetuneOptions::new()
        .lora(2)
        .lora_targets("q_proj")
        .overwrite(true);
    job.run(adapter, |_| Continue(()))?;
    let saved = io::Safetensors::open(job.out.join("adapter_model.safetensors"))?;
    assert_eq!(saved.tensors()?.len(), 2);
    Ok(())
}

#[test]
fn bad_input_fails_before_any_report() -> Result<()> {
    let job = Job::new("refused")?;
    let run = |options| job.run(options, |_| unreachable!());
    assert_fails(
        run(FinetuneOptions::new().batch_size(-1)),
        Status::Argument,
        "--batch-size",
    );
    assert_fails(
        run(FinetuneOptions::new().eval_data("a\0b")),
        Status::Argument,
        "NUL",
    );
    fs::remove_file(&job.data).unwrap();
    assert_fails(run(FinetuneOptions::new()), Status::NotFound, "notes.txt");
    Ok(())
}

#[test]
fn a_tokenizer_takes_any_text() -> Result<()> {
    let tokenizer = Tokenizer::load(Job::new("tokens")?.model)?;
    let ids = tokenizer.encode("a\0é")?;
    assert_eq!(ids.to_vec::<i64>()?, [0x61, 0, 0xC3, 0xA9]);
    assert_eq!(tokenizer.decode(&ids)?, "a\0é".as_bytes());
    assert_eq!(tokenizer.encode("")?.count(), 0);
    Ok(())
}

#[test]
fn a_block_with_a_stray_child_is_an_error() -> Result<()> {
    let model = Module::pretrained(Job::new("stray")?.model)?;
    model.child("model.layers.0")?.add("stray", &nn::relu()?)?;
    let tokens = Tensor::zeros(&[1, 2], Some(DType::I64))?;
    assert_fails(
        model.forward(&tokens),
        Status::State,
        "\"stray\" has no branch",
    );
    Ok(())
}
