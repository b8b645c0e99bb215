"""Where each of BART's weights goes in a CTranslate2 model."""

from pathlib import Path
from typing import Any

from newsdesk.models.cache import Progress
from newsdesk.models.conversion import Architecture, Checkpoint, Config, quantise

UNUSED_POSITIONS = 2  # BART numbers its positions from 2


def _specify(config: Config, source: Checkpoint, tokenizer_file: Path, progress: Progress) -> Any:
    from ctranslate2.specs import Activation, TransformerSpec
    from tokenizers import Tokenizer

    depths = config["encoder_layers"], config["decoder_layers"]
    spec = TransformerSpec.from_config(
        depths,
        config["encoder_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
    )
    done = 0
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = bool(config.get("scale_embedding"))
        positions = source.read(f"{side}.embed_positions.weight")
        stack.position_encodings.encodings = positions[UNUSED_POSITIONS:]
        source.fill_norm(stack.layernorm_embedding, f"{side}.layernorm_embedding")
        for number, layer in enumerate(stack.layer):
            progress(f"layer {(done := done + 1)} of {sum(depths)}")
            _fill_layer(source, layer, f"{side}.layers.{number}")

    # One matrix reads words on both sides, and writes them.
    words = spec.decoder.projection
    words.weight = source.read("shared.weight", "decoder.embed_tokens.weight")
    if source.has("final_logits_bias"):
        words.bias = source.read("final_logits_bias").ravel()
    quantise(words)
    for embeddings in (spec.encoder.embeddings[0], spec.decoder.embeddings):
        embeddings.weight, embeddings.weight_scale = words.weight, words.weight_scale

    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    tokens = [tokenizer.id_to_token(n) or f"<unused{n}>" for n in range(words.weight.shape[0])]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.decoder_start_token = tokens[config["decoder_start_token_id"]]
    return spec


def _fill_layer(source: Checkpoint, layer: Any, name: str) -> None:
    _fill_attention(source, layer.self_attention, f"{name}.self_attn", ("qkv",))
    if name.startswith("decoder"):
        _fill_attention(source, layer.attention, f"{name}.encoder_attn", ("q", "kv"))
    source.fill_linear(layer.ffn.linear_0, f"{name}.fc1")
    source.fill_linear(layer.ffn.linear_1, f"{name}.fc2")
    source.fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")


def _fill_attention(source: Checkpoint, attention: Any, name: str, fused: tuple[str, ...]) -> None:
    *inputs, output = attention.linear
    for linear, letters in zip(inputs, fused, strict=True):
        source.fill_linear(linear, *(f"{name}.{letter}_proj" for letter in letters))
    source.fill_linear(output, f"{name}.out_proj")
    source.fill_norm(attention.layer_norm, f"{name}_layer_norm")


BART = Architecture("bart", "activation_function", format=1, specify=_specify)
