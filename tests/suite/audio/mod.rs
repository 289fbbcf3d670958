//! What is heard, judged by the mixed samples.
