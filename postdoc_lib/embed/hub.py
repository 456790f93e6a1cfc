"""Model files from Hugging Face: downloaded once, and found without the network ever after."""

from pathlib import Path

from postdoc_lib.errors import PostDocError


def model_file(model: str, name: str) -> Path:
    import huggingface_hub
    from huggingface_hub.constants import HF_HUB_CACHE

    # Looking in the cache ourselves keeps later runs off the network, and its client unloaded.
    snapshots = Path(HF_HUB_CACHE, f"models--{model.replace('/', '--')}", "snapshots")
    if cached := sorted(snapshots.glob(f"*/{name}")):
        return cached[0]
    try:
        return Path(huggingface_hub.hf_hub_download(model, name))
    except Exception as error:
        raise PostDocError(
            f"{model}: could not download the sentence model's {name} ({type(error).__name__}); "
            "the first run needs to reach huggingface.co"
        ) from error
