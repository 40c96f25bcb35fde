"""SmolLM2 as a source of predictions. Its libraries load only with the modules that use them."""
