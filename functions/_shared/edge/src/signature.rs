//! The three algorithms that Supabase signs with, for `jsonwebtoken`.
//!
//! Its own back end links every algorithm, and signing too, which no Worker does: a seventh of each bundle.

use hmac::{Hmac, KeyInit, Mac};
use jsonwebtoken::{
    Algorithm, DecodingKey, DecodingKeyKind,
    crypto::{CryptoProvider, JwtVerifier, KeyUtils},
    errors::ErrorKind,
    signature::{Error, Verifier},
};
use p256::ecdsa;
use rsa::{BoxedUint, Pkcs1v15Sign, PublicKey};
use sha2::{Digest, Sha256};

static PROVIDER: CryptoProvider = CryptoProvider {
    signer_factory: |_, _| Err(ErrorKind::InvalidAlgorithm.into()),
    verifier_factory: |&algorithm, key| Ok(Box::new(Check { algorithm, key: key.clone() })),
    // For making JWKs. Reading one needs none of them.
    key_utils: KeyUtils::new_unimplemented(),
};

/// Does nothing after the first time.
pub fn install() {
    PROVIDER.install_default().ok();
}

struct Check {
    algorithm: Algorithm,
    key: DecodingKey,
}

impl JwtVerifier for Check {
    fn algorithm(&self) -> Algorithm {
        self.algorithm
    }
}

impl Verifier<Vec<u8>> for Check {
    fn verify(&self, message: &[u8], signature: &Vec<u8>) -> Result<(), Error> {
        // Otherwise a public key could pass for a shared secret.
        if self.key.family() != self.algorithm.family() {
            return Err(Error::new());
        }
        match (self.algorithm, self.key.kind()) {
            (Algorithm::HS256, DecodingKeyKind::SecretOrDer(secret)) => {
                let mac = Hmac::<Sha256>::new_from_slice(secret).map_err(|_| Error::new())?;
                mac.chain_update(message).verify_slice(signature).map_err(|_| Error::new())
            }
            (Algorithm::ES256, DecodingKeyKind::SecretOrDer(point)) => {
                ecdsa::VerifyingKey::from_sec1_bytes(point)?
                    .verify(message, &ecdsa::Signature::from_slice(signature)?)
            }
            (Algorithm::RS256, DecodingKeyKind::RsaModulusExponent { n, e }) => {
                let key =
                    PublicKey::new(BoxedUint::from_be_slice_vartime(n), BoxedUint::from_be_slice_vartime(e));
                key.and_then(|key| {
                    key.verify(Pkcs1v15Sign::new::<Sha256>(), &Sha256::digest(message), signature)
                })
                .map_err(|_| Error::new())
            }
            _ => Err(Error::new()),
        }
    }
}
