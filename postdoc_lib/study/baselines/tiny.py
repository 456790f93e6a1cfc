"""Tiny random models of the real classes, so that quick runs and tests need no download."""

import string
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

_SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
_WORDS = [*_SPECIAL, *string.ascii_letters, *(f"##{c}" for c in string.ascii_lowercase), "."]
_IDS = {"vocab_size": len(_WORDS), "pad_token_id": 0, "bos_token_id": 2, "eos_token_id": 3}
_SHAPE = {
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 4,
}


def bert(folder: Path) -> str:
    return _save(
        folder / "tiny-random-bert",
        transformers.BertModel,
        transformers.BertConfig(**_SHAPE, **_IDS),
    )


def bart(folder: Path) -> str:
    sides = {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in (("layers", 1), ("attention_heads", 2), ("ffn_dim", 16))
    }
    config = transformers.BartConfig(d_model=16, decoder_start_token_id=3, **sides, **_IDS)
    return _save(folder / "tiny-random-bart", transformers.BartForConditionalGeneration, config)


def llama(folder: Path) -> str:
    config = transformers.LlamaConfig(
        num_key_value_heads=2, initializer_range=0.5, **_SHAPE, **_IDS
    )
    return _save(folder / "tiny-random-llama", transformers.LlamaForCausalLM, config)


def blip(folder: Path) -> str:
    config = transformers.BlipConfig(
        text_config={**_SHAPE, **_IDS, "sep_token_id": 3},
        vision_config={**_SHAPE, "image_size": 32, "initializer_range": 0.5},
        image_text_hidden_size=8,
    )
    name = _save(folder / "tiny-random-blip", transformers.BlipForImageTextRetrieval, config)
    images = transformers.BlipImageProcessorPil(size={"height": 32, "width": 32})
    transformers.BlipProcessor(images, _tokenizer()).save_pretrained(name)
    return name


def _save(folder: Path, kind: Any, config: Any) -> str:
    transformers.logging.disable_progress_bar()
    torch.manual_seed(0)
    kind(config).save_pretrained(folder)
    _tokenizer().save_pretrained(folder)
    return str(folder)


def _tokenizer() -> Any:
    """Spells each word letter by letter."""
    spelling = Tokenizer(
        models.WordPiece({word: at for at, word in enumerate(_WORDS)}, unk_token="[UNK]")
    )
    spelling.pre_tokenizer, spelling.decoder = pre_tokenizers.Whitespace(), decoders.WordPiece()
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=spelling,
        pad_token="[PAD]",
        eos_token="[SEP]",
        chat_template="{{ messages[0].content }} [SEP]",
    )
