"""Where each of a BERT encoder's weights goes in a CTranslate2 model."""

from pathlib import Path
from typing import Any

from newsdesk.models.cache import Progress
from newsdesk.models.conversion import Architecture, Checkpoint, Config


def _specify(config: Config, source: Checkpoint, _: Path, progress: Progress) -> Any:
    from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec

    depth = config["num_hidden_layers"]
    encoder = TransformerEncoderSpec(
        depth,
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    source.fill_embeddings(encoder.embeddings[0], "embeddings.word_embeddings.weight")
    # Every token is of the first type, so that type's vector is added to the positions' once.
    first_type = source.read("embeddings.token_type_embeddings.weight")[0]
    positions = source.read("embeddings.position_embeddings.weight")
    encoder.position_encodings.encodings = positions + first_type
    source.fill_norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        progress(f"layer {number + 1} of {depth}")
        _fill_layer(source, layer, f"encoder.layer.{number}")

    spec = TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    # The model is given ids, so its own names for them are never used.
    spec.register_vocabulary([str(n) for n in range(encoder.embeddings[0].weight.shape[0])])
    spec.config.unk_token = "0"
    return spec


def _fill_layer(source: Checkpoint, layer: Any, name: str) -> None:
    inputs, output = layer.self_attention.linear
    source.fill_linear(inputs, *(f"{name}.attention.self.{p}" for p in ("query", "key", "value")))
    source.fill_linear(output, f"{name}.attention.output.dense")
    source.fill_norm(layer.self_attention.layer_norm, f"{name}.attention.output.LayerNorm")
    source.fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
    source.fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
    source.fill_norm(layer.ffn.layer_norm, f"{name}.output.LayerNorm")


BERT = Architecture("bert", "hidden_act", format=1, specify=_specify)
