//! Layers, activations, optimisers and model files, shared by the three connectionist models.
