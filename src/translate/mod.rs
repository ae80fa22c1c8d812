//! Translation with a simple recurrent network.
