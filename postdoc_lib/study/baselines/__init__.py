"""The neural systems that PostDoc was compared with. They need torch and transformers."""
